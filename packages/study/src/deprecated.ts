// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import type * as current from "./index.js";

/** @deprecated It is now `LabelAgreement`. */
export type Agreement = current.LabelAgreement;
