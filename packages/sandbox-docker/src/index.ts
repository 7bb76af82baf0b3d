export type { ImageBuilder, Sandbox } from "@tallyproof/sandbox";
export type { DockerSandboxOptions } from "./builds.js";
export { dockerBuilder, type DockerBuilderOptions } from "./docker-builder.js";
export { dockerSandbox } from "./docker-sandbox.js";
