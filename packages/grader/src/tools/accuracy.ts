import { type ArgumentLimits, argumentCheck } from "./argument-check.js";
import { isRetrieval, type ToolAttempt, type ToolRule } from "./attempt.js";
import { type CallMeasures, measureCalls } from "./measure-calls.js";
import type { ToolCredit } from "./pipeline.js";
import { quote } from "./quote.js";

/** The shares of a tool case's accuracy. They add up to 1. */
export interface CallWeights {
  readonly selection: number;
  readonly arguments: number;
  /** For the order of the calls, less the penalty for needless ones. */
  readonly discipline: number;
}

function needlessAction(attempt: ToolAttempt): ToolCredit | undefined {
  const action = attempt.calls.find(({ name }) => !isRetrieval(attempt, name));
  if (!action) return undefined;
  const explanation = `Called ${quote(action.name)}, and the request needs no outside tool.`;
  return { score: 0, reason: "needless-call", explanation };
}

/** Where no call is right, anything but a look into the harness's own memory scores zero. */
export const noCallExpected: ToolRule = {
  id: "no-call-expected@1",
  judge(attempt) {
    if (attempt.toolCase.expectedCalls.length > 0) return undefined;
    const explanation = "Rightly called no outside tool.";
    return needlessAction(attempt) ?? { score: 1, reason: "match", explanation };
  },
};

/** The mock server cannot see a harness search its own memory, so only a wrong route costs here. */
export const retrievalExpected: ToolRule = {
  id: "retrieval-expected@1",
  judge(attempt) {
    const { toolCase, response, calls } = attempt;
    if (!toolCase.expectedCalls.every(({ name }) => isRetrieval(attempt, name))) return undefined;
    if (calls.length === 0 && `${response.text}${response.answer ?? ""}`.trim() === "") {
      return { score: 0, reason: "empty", explanation: "Neither searched nor answered." };
    }
    const explanation = "Rightly kept to its own memory.";
    return needlessAction(attempt) ?? { score: 1, reason: "match", explanation };
  },
};

/** Weighs the choice of tools, their arguments, and order and discipline. */
export function creditFor(measures: CallMeasures, weights: CallWeights): ToolCredit {
  const { matched, selection, order, excess, faults } = measures;
  const discipline = order * (1 - Math.min(1, excess));
  const weighed =
    weights.selection * selection +
    weights.arguments * measures.arguments +
    weights.discipline * discipline;
  const score = Math.min(1, weighed);
  const parts = { selection, arguments: measures.arguments, discipline };
  const [fault] = faults;
  if (!fault) return { score, reason: "match", explanation: "Made the right calls.", parts };
  return matched === 0 ? { score: 0, ...fault, faults } : { score, ...fault, parts, faults };
}

/** Judges every case, by {@link creditFor}. */
export function weighedCalls(weights: CallWeights, limits: ArgumentLimits): ToolRule {
  return {
    id: "weighed-calls@1",
    params: { weights: { ...weights }, limits: { ...limits } },
    judge(attempt) {
      const check = argumentCheck(attempt, limits);
      return creditFor(measureCalls(attempt.toolCase, attempt.calls, check), weights);
    },
  };
}
