export { storedValues } from "../chain/u16.js";
export { incentiveConfigSchema, resolveConfig } from "../config.js";
export { entrySchema } from "../entry.js";
export { DEFAULT_CHALLENGE_MODEL } from "../simulation/challenges.js";
export { DEFAULT_VALIDATOR_MODEL } from "../simulation/dishonest-validator.js";
