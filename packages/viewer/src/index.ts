export type { SourceFile } from "@tallyproof/core";
export type { LedgerFolder, ObjectReader } from "@tallyproof/ledger";
export type { NamedSource } from "./embedded.js";
export { type PageContent, viewerPage } from "./page.js";
