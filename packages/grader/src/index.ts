export * from "./memory/index.js";
export * from "./tools/index.js";
export * from "./test-results/index.js";
export * from "./text/index.js";
