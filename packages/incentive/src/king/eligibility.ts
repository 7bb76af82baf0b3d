import { RUN_SIZES } from "@tallyproof/core";
import type { Entry } from "../entry.js";
import type { Reason } from "../weighing.js";
import type { KingParams } from "./params.js";
import { rankingScore } from "./shares.js";

/** Why an entry can earn nothing, whoever else has entered. */
export function objectionTo(entry: Entry, params: KingParams): Reason | undefined {
  const { size, cases } = entry;
  const { minSize, minCases } = params;
  if (size !== undefined && RUN_SIZES.indexOf(size) < RUN_SIZES.indexOf(minSize)) {
    const message = `Its run was ${size}, and the least that earns is ${minSize}.`;
    return { reason: "run-too-short", message, evidence: { size, minSize } };
  }
  if (cases !== undefined && cases < minCases) {
    const message = `Its run had ${cases} cases, and the least that earns is ${minCases}.`;
    return { reason: "run-too-short", message, evidence: { cases, minCases } };
  }
  if (rankingScore(entry, params) > 0) return undefined;
  return { reason: "zero-score", message: "Only a positive score earns." };
}
