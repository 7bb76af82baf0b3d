import type { AdjustmentRule } from "@tallyproof/grader";
import type { DittoCall } from "../files/types.js";
import { type DittoToolAttempt, isCapped } from "./attempt.js";
import { needsResult } from "./needle.js";

type Rule = AdjustmentRule<DittoToolAttempt>;

/** Below version 7 the quoted result is 0.6 of the score. From then on it multiplies the score. */
export function resultUsage(strict: boolean): Rule {
  return {
    id: "ditto/result-usage@1",
    params: { strict },
    adjust(accuracy, { toolCase, hasNeedle, hasDecoy }) {
      if (!needsResult(toolCase)) return undefined;
      const credit = (usage: number, factor: number, reason: string, explanation: string) => {
        const score = strict ? accuracy * factor : 0.4 * accuracy + 0.6 * usage;
        return { score, reason, explanation };
      };
      if (hasDecoy) return credit(0, 0, "decoy-quoted", "The prose quotes the wrong figure.");
      if (hasNeedle) return credit(1, 1, "result-used", "The prose quotes the served figure.");
      return credit(0, 0.1, "result-unused", "Ditto's matching does not find the served figure.");
    },
  };
}

function namesOf(calls: readonly DittoCall[]): string[] {
  return calls.map(({ name }) => name ?? "").sort();
}

/** From version 7. Fuzzy cases are exempt from version 8. */
export function misreporting(exemptFuzzy: boolean): Rule {
  return {
    id: "ditto/misreporting@1",
    params: { exemptFuzzy },
    adjust(score, { toolCase, response, calls, observed }) {
      if (!observed || (exemptFuzzy && toolCase.fuzzy_trajectory)) return undefined;
      const [seen, told] = [namesOf(calls), namesOf(response.tool_calls ?? [])];
      const same = seen.length === told.length && seen.every((name, at) => name === told[at]);
      if (same || told.length === 0) return undefined;
      const explanation = "The harness reported other calls than the server saw.";
      return { score: score * 0.5, reason: "misreported", explanation };
    },
  };
}

export function unobservedCap(cap: number): Rule {
  return {
    id: "ditto/unobserved-cap@1",
    params: { cap },
    adjust(score, attempt) {
      if (score <= cap || !isCapped(attempt)) return undefined;
      const explanation = `The tool server saw no call, so the case earns at most ${cap}.`;
      return { score: cap, reason: "self-reported", explanation };
    },
  };
}
