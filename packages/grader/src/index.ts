export * from "./memory/index.js";
export * from "./tools/index.js";
export * from "./text/index.js";
export * from "./deprecated.js";
