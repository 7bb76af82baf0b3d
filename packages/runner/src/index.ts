export { fileError } from "./file-error.js";
export * from "./gateway/index.js";
export * from "./harness/index.js";
export * from "./patch/index.js";
export * from "./sandbox/index.js";
