import type { Skill } from "../harness.ts";
import { findEvidence } from "../memory/evidence.ts";

const SUPPOSING = /\b(if|suppose|imagine|might|wish|not|never)\b|n't\b/i;

/** Answers with the latest thing that the user said on the matter. */
export const recall: Skill = ({ input, memory }) => {
  const evidence = findEvidence(input, memory);
  const latest = evidence.findLast(({ text }) => !SUPPOSING.test(text)) ?? evidence.at(-1);
  return latest && { final_text: `You told me: ${latest.text.replace(/\?$/, ".")}` };
};
