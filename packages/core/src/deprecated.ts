// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import * as internal from "./internal/index.js";

/** @deprecated Import it from `@tallyproof/core/internal`. */
export const answerKeySchema = internal.answerKeySchema;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export type CalendarDate = internal.CalendarDate;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const checkNumber = internal.checkNumber;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const clamp = internal.clamp;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const compareText = internal.compareText;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const dateFromDays = internal.dateFromDays;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const DAY = internal.DAY;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const daysFromDate = internal.daysFromDate;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const faultSchema = internal.faultSchema;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const groupBy = internal.groupBy;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const HOUR = internal.HOUR;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const isJson = internal.isJson;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const isRecord = internal.isRecord;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const messageOf = internal.messageOf;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const modelUsageSchema = internal.modelUsageSchema;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export type NumberRange = internal.NumberRange;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const problemOutcomeSchema = internal.problemOutcomeSchema;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const sampleVariance = internal.sampleVariance;
/** @deprecated Import it from `@tallyproof/core/internal`. */
export const tryParseTime = internal.tryParseTime;
