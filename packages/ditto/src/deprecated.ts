// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import * as internal from "./internal/index.js";

/** @deprecated Import it from `@tallyproof/ditto/internal`. */
export const convertDittoMemoryCase = internal.convertDittoMemoryCase;
/** @deprecated Import it from `@tallyproof/ditto/internal`. */
export const convertDittoResponse = internal.convertDittoResponse;
/** @deprecated Import it from `@tallyproof/ditto/internal`. */
export type LabelledAnswer = internal.LabelledAnswer;
/** @deprecated Import it from `@tallyproof/ditto/internal`. */
export const parseLabelledAnswers = internal.parseLabelledAnswers;
