// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import type * as current from "./index.js";
import * as internal from "./internal/index.js";

/** @deprecated Import it from `@tallyproof/consensus/internal`. */
export const stagesSchema = internal.stagesSchema;
/** @deprecated It is now `SolvedAgreement`. */
export type Agreement = current.SolvedAgreement;
/** @deprecated It is now `ValidatorOutcomes`. */
export type Evaluation = current.ValidatorOutcomes;
/** @deprecated It is now `ProblemStage`. */
export type Stage = current.ProblemStage;
