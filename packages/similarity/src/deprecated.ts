// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import type * as current from "./index.js";
import * as internal from "./internal/index.js";

/** @deprecated Import it from `@tallyproof/similarity/internal`. */
export const originalityRulesSchema = internal.originalityRulesSchema;
/** @deprecated It is now `OriginalityEntry`. */
export type Submission = current.OriginalityEntry;
