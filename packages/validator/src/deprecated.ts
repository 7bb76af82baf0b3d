// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import * as internal from "./internal/index.js";

/** @deprecated Import it from `@tallyproof/validator/internal`. */
export const checkOutside = internal.checkOutside;
/** @deprecated Import it from `@tallyproof/validator/internal`. */
export const checkTicketFits = internal.checkTicketFits;
/** @deprecated Import it from `@tallyproof/validator/internal`. */
export const hasSource = internal.hasSource;
/** @deprecated Import it from `@tallyproof/validator/internal`. */
export const lockFolder = internal.lockFolder;
