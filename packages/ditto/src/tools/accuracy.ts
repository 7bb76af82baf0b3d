import type { ExpectedCall, ToolCall } from "@tallyproof/core";
import {
  type AccuracyRule,
  type ArgumentCheck,
  argumentOf,
  measureCalls,
  type ToolCredit,
} from "@tallyproof/grader";
import { isDelivered } from "../files/fields.js";
import { trim } from "../text/normal-form.js";
import { quote } from "../text/quote.js";
import { type DittoToolAttempt, isRetrieval } from "./attempt.js";
import { fits, fitsOutcome } from "./fit.js";

type Rule = AccuracyRule<DittoToolAttempt>;

function zero(reason: string, explanation: string): ToolCredit {
  return { score: 0, reason, explanation };
}

export const delivery: Rule = {
  id: "ditto/delivery@1",
  judge: ({ record }) =>
    isDelivered(record) ? undefined : zero("undelivered", "The harness gave no response."),
};

/** From version 10, in scored scope. The record that it reads is the validator's own claim. */
export const provenance: Rule = {
  id: "ditto/provenance@1",
  judge({ record }) {
    const claim = record.execution?.tool_provenance;
    const proven =
      claim?.complete === true &&
      !claim.unmatched &&
      !claim.model_selected_not_executed &&
      (claim.matched ?? 0) === (record.observed?.length ?? 0);
    if (proven) return undefined;
    return zero("unproven-calls", "The validator did not match the calls to the model's.");
  },
};

/** Cases that expect no call, or only retrievals. Any prose passes, right or wrong. */
export const noOutsideCall: Rule = {
  id: "ditto/no-outside-call@1",
  judge({ expectedCalls, calls, response }) {
    if (!expectedCalls.every(isRetrieval)) return undefined;
    const action = calls.find((call) => !isRetrieval(call));
    if (action) return zero("needless-call", `Called ${quote(action.name)} for no reason.`);
    const silent = trim(`${response.final_text ?? ""}${response.answer ?? ""}`) === "";
    return silent && calls.length === 0 && expectedCalls.length > 0
      ? zero("empty", "Neither searched nor answered.")
      : { score: 1, reason: "match", explanation: "Rightly called no outside tool." };
  },
};

/** From version 7. */
export const forbiddenArgument: Rule = {
  id: "ditto/forbidden-argument@1",
  judge({ expectedCalls, calls }) {
    for (const { name, forbiddenArgs = [] } of expectedCalls) {
      const given = forbiddenArgs.find((key) =>
        calls.some((call) => call.name === name && argumentOf(call, key) !== undefined),
      );
      if (given !== undefined) return zero("forbidden-argument", `${name} must not get ${given}.`);
    }
    return undefined;
  },
};

function achieves(call: ToolCall, { name, requiredArgs }: ExpectedCall): boolean {
  return (
    call.name === name &&
    Object.entries(requiredArgs).every(([key, [wanted = ""]]) => {
      const value = argumentOf(call, key);
      return value !== undefined && fitsOutcome(value, wanted);
    })
  );
}

export const fuzzyOutcome: Rule = {
  id: "ditto/fuzzy-outcome@1",
  judge({ toolCase, expectedCalls, calls }) {
    if (!toolCase.fuzzy_trajectory) return undefined;
    const unmet = expectedCalls.find((wanted) => !calls.some((call) => achieves(call, wanted)));
    return unmet && zero("outcome-unmet", `No call of ${unmet.name} does what was asked.`);
  },
};

const checkArgument: ArgumentCheck = ({ tool, name, value, accepted: [wanted = ""] }) => {
  if (fits(value, wanted)) return undefined;
  const explanation = `To Ditto's matching, the ${name} of ${tool} does not fit ${quote(wanted)}.`;
  return { reason: "wrong-argument", explanation };
};

/** Ditto compares the first call of each name, so a name that is expected twice is never in order. */
function orderOf({ toolCase, expectedCalls, calls }: DittoToolAttempt): number {
  if (expectedCalls.length < 2 || toolCase.unordered || toolCase.fuzzy_trajectory) return 1;
  const firsts = expectedCalls.map(({ name }) => calls.findIndex((call) => call.name === name));
  const inOrder = firsts.filter((at, index) => at >= 0 && at < (firsts[index + 1] ?? -1));
  return inOrder.length / (expectedCalls.length - 1);
}

/** The 0.4 / 0.4 / 0.2 formula. `strict` doubles the cost of extra calls and multiplies by order. */
export function weighedCalls(strict: boolean): Rule {
  return {
    id: "ditto/weighed-calls@1",
    params: { strict },
    judge(attempt) {
      const { toolCase, expectedCalls, calls } = attempt;
      const fuzzy = toolCase.fuzzy_trajectory ?? false;
      // Never `unordered`: Ditto pairs calls of one name in turn, whatever the case says.
      const plan = {
        expectedCalls,
        maxCalls: toolCase.max_tool_calls ?? 0,
        allowExtraCalls: toolCase.allow_extra_tools ?? false,
      };
      const measures = measureCalls(plan, calls, checkArgument);
      if (measures.matched < (fuzzy ? expectedCalls.length : 1)) {
        return zero("missing-call", `Made ${measures.matched} of the expected calls.`);
      }
      const { selection } = measures;
      const fitting = fuzzy ? 1 : measures.arguments;
      const order = orderOf(attempt);
      const discipline = order * (1 - Math.min(1, measures.excess * (strict ? 2 : 1)));
      const score = (0.4 * selection + 0.4 * fitting + 0.2 * discipline) * (strict ? order : 1);
      const parts = { selection, arguments: fitting, discipline };

      const faults = measures.faults.filter(
        ({ reason }) => reason !== "wrong-order" && !(fuzzy && reason.endsWith("-argument")),
      );
      if (order < 1) faults.push({ reason: "wrong-order", explanation: "Not the expected order." });
      const [fault] = faults;
      return fault
        ? { score, ...fault, parts, faults }
        : { score, reason: "match", explanation: "Made the right calls.", parts };
    },
  };
}
