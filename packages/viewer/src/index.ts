export { type PageContent, viewerPage } from "./page.js";
export type { NamedSource } from "./embedded.js";
