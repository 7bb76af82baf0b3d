// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import type * as current from "./index.js";
import * as internal from "./internal/index.js";

/** @deprecated Import it from `@tallyproof/incentive/internal`. */
export const DEFAULT_CHALLENGE_MODEL = internal.DEFAULT_CHALLENGE_MODEL;
/** @deprecated Import it from `@tallyproof/incentive/internal`. */
export const DEFAULT_VALIDATOR_MODEL = internal.DEFAULT_VALIDATOR_MODEL;
/** @deprecated Import it from `@tallyproof/incentive/internal`. */
export const entrySchema = internal.entrySchema;
/** @deprecated Import it from `@tallyproof/incentive/internal`. */
export const incentiveConfigSchema = internal.incentiveConfigSchema;
/** @deprecated Import it from `@tallyproof/incentive/internal`. */
export const storedValues = internal.storedValues;
/** @deprecated It is now `EntryField`. */
export type Field = current.EntryField;
