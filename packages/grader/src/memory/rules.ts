import { checkNumber, checkOptions, checkShape } from "@tallyproof/core/internal";
import type { MemoryRules } from "./attempt.js";
import { baitEcho, baitTool } from "./disqualifiers/bait.js";
import { decoy, dump, foreignFact } from "./disqualifiers/barred-values.js";
import { declined, empty, questionEcho, tooLong } from "./disqualifiers/non-answers.js";
import { acknowledgeKind } from "./kinds/acknowledge.js";
import { persistenceKind, reversalKind } from "./kinds/attitude.js";
import { declineKind } from "./kinds/decline.js";
import { directionKind } from "./kinds/direction.js";
import { type DurationTolerance, figureKinds } from "./kinds/figure.js";
import { listKind } from "./kinds/list.js";
import { orderedListKind } from "./kinds/ordered-list.js";
import { activityKind, valueKind } from "./kinds/value.js";

export interface MemoryRuleOptions {
  /** Excuse a decoy that the answer plainly rejects, as in "Ghent, not Porto". Default false. */
  readonly excuseRejectedDecoys?: boolean;
  /** Naming this many of the key's `knownValues` is dumping. Default 4. */
  readonly dumpLimit?: number;
  /** The most words that an answer may have, outside a reasoning block. Default 200. */
  readonly wordLimit?: number;
  /** How far off a duration may be when the key says "about", as a share of it. Default 0.15. */
  readonly approximateDurationTolerance?: number;
  /** The same for an exact key that is answered in another unit. Default 0.05. */
  readonly convertedDurationTolerance?: number;
  /** Kinds of your own for which declining can be right, beside `decline` and `acknowledge`. */
  readonly kindsThatMayDecline?: readonly string[];
  /** The least score that counts as correct. Default 1, so half a list is not. */
  readonly correctAt?: number;
}

const SHARE = { min: 0, max: 1 };

export function decliningKinds({ kindsThatMayDecline = [] }: MemoryRuleOptions): string[] {
  checkShape("kindsThatMayDecline", kindsThatMayDecline, ["text"]);
  return [...new Set(["acknowledge", "decline", ...kindsThatMayDecline])].sort();
}

export function durationTolerance(options: MemoryRuleOptions): DurationTolerance {
  const { approximateDurationTolerance = 0.15, convertedDurationTolerance = 0.05 } = options;
  return {
    approximate: checkNumber("approximateDurationTolerance", approximateDurationTolerance, SHARE),
    converted: checkNumber("convertedDurationTolerance", convertedDurationTolerance, SHARE),
  };
}

/**
 * The built-in rules for memory cases, with some parameters changed.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` for a parameter that makes no sense.
 */
export function memoryRules(overrides?: MemoryRuleOptions): MemoryRules {
  const options = checkOptions("options", overrides);
  const { excuseRejectedDecoys = false, dumpLimit = 4, wordLimit = 200, correctAt = 1 } = options;
  return {
    disqualifiers: [
      baitTool,
      baitEcho,
      empty,
      foreignFact,
      questionEcho,
      decoy(excuseRejectedDecoys),
      dump(checkNumber("dumpLimit", dumpLimit, { min: 1, integer: true })),
      declined(decliningKinds(options)),
      tooLong(checkNumber("wordLimit", wordLimit, { min: 1, integer: true })),
    ],
    kinds: [
      valueKind,
      activityKind,
      ...figureKinds(durationTolerance(options)),
      listKind,
      orderedListKind,
      directionKind,
      reversalKind,
      persistenceKind,
      declineKind,
      acknowledgeKind,
    ],
    correctAt: checkNumber("correctAt", correctAt, SHARE),
  };
}

/** The rules for memory cases when no others are given. */
export const defaultMemoryRules: MemoryRules = /* @__PURE__ */ memoryRules();
