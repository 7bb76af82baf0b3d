export type { ImageBuilder, Sandbox } from "@tallyproof/sandbox";
export { kubernetesSandbox } from "./kubernetes-sandbox.js";
export type { KubernetesSandboxOptions } from "./settings.js";
