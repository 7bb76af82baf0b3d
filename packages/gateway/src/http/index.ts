// Bounded HTTP with strangers, which the runner shares.
export * from "./body.js";
export * from "./client.js";
export * from "./server.js";
