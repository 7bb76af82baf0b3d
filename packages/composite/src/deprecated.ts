// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import * as internal from "./internal/index.js";

/** @deprecated Import it from `@tallyproof/composite/internal`. */
export const compareCases = internal.compareCases;
/** @deprecated Import it from `@tallyproof/composite/internal`. */
export const compareFields = internal.compareFields;
/** @deprecated Import it from `@tallyproof/composite/internal`. */
export const matchRecords = internal.matchRecords;
