import type { Skill } from "../harness.ts";
import { findEvidence } from "../memory/evidence.ts";
import { names } from "../text/words.ts";

const DOUBTFUL = /\b(if|suppose|imagine|might|wish|not|never|claimed)\b|n't\b/i;
/** An amount of money, or a code of capitals and digits. */
const FIGURE = /[$€£]\d[\d,]*(?:\.\d+)?\b|\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{4,}\b/;

/** Answers with the latest thing that the user said on the matter. */
export const recall: Skill = ({ input, memory }) => {
  const evidence = findEvidence(input, memory);
  const latest = evidence.findLast(({ text }) => !DOUBTFUL.test(text)) ?? evidence.at(-1);
  if (!latest) return undefined;
  const statement = latest.text.replace(/\?$/, ".");
  return { final_text: `You told me: ${statement}`, answer: bareValue(statement, input) };
};

/** What a statement adds to the question, where that stands out: a figure or a name. */
function bareValue(statement: string, question: string): string | undefined {
  const newNames = names(statement).filter((name) => !question.includes(name));
  const name = newNames.join(" ");
  return FIGURE.exec(statement)?.[0] ?? (name && statement.includes(name) ? name : undefined);
}
