import type { AnswerKey, HarnessResponse } from "@tallyproof/core";
import { gradeMemoryCase, type MemoryVerdict } from "../memory/grade-memory-case.js";
import type { Credit } from "../memory/pipeline.js";
import { readText } from "../text/reading.js";
import type { Span } from "../text/span.js";
import { isRetrieval, type ToolAdjustment, type ToolAttempt } from "./attempt.js";
import type { ToolCredit } from "./pipeline.js";

const FIGURE = /^-?\d[\d,.]*$/;
const MAX_FIGURES = 4;

function readFact(attempt: ToolAttempt, key: AnswerKey, response: HarnessResponse): MemoryVerdict {
  const question = attempt.toolCase.prompt;
  return gradeMemoryCase({ question, key }, response, { rules: attempt.memoryRules });
}

function credit(score: number, reason: string, fact: Credit): ToolCredit {
  const { explanation, span } = fact;
  return span ? { score, reason, explanation, span } : { score, reason, explanation };
}

/** Multiplies by the credit for the fact that the case wants from the harness's own memory. */
export const rememberedFact: ToolAdjustment = {
  id: "remembered-fact@1",
  adjust(score, attempt) {
    const key = attempt.toolCase.remembered;
    if (!key) return undefined;
    const fact = readFact(attempt, key, attempt.response);
    return credit(score * fact.score, fact.score === 1 ? "fact-given" : "fact-missed", fact);
  },
};

function digitsOf(value: number): number {
  return String(Math.trunc(Math.abs(value))).length;
}

/**
 * A report on a task may hold a year or a count too, and the rules for answers pick just one
 * figure. So the needle also counts when it is asserted among a few figures of other magnitudes.
 */
function quotedAmongOthers(text: string, needle: string): Span | undefined {
  const reading = readText(text);
  const figures = reading.numbers();
  const [wanted] = readText(needle).numbers();
  if (!wanted || figures.length > MAX_FIGURES) return undefined;
  const alike = figures.filter(({ value }) => digitsOf(value) === digitsOf(wanted.value));
  const isPlain = alike.every(
    ({ value, stance }) => value === wanted.value && stance === "asserted",
  );
  return isPlain ? alike[0]?.span : undefined;
}

function readResult(attempt: ToolAttempt, needle: string, decoys: readonly string[]): Credit {
  const { text } = attempt.response;
  const kind = FIGURE.test(needle) ? "number" : "value";
  const fact = readFact(attempt, { kind, expected: needle, decoys }, { text });
  const pickedAnother = kind === "number" && fact.reason === "mismatch";
  const span = pickedAnother ? quotedAmongOthers(text, needle) : undefined;
  return span
    ? { score: 1, reason: "match", explanation: "Quotes the served figure.", span }
    : fact;
}

/**
 * Gives `weight` of the score for quoting a served result in the prose. The prose is read as a
 * memory answer is, so a needle that is denied, hedged or beside its decoy earns nothing.
 */
export function resultUsage(weight: number): ToolAdjustment {
  return {
    id: "result-usage@1",
    params: { weight },
    adjust(score, attempt) {
      if (!attempt.toolCase.resultUsage) return undefined;
      const { needle, decoy } = attempt.toolCase.resultUsage;
      const fact = readResult(attempt, needle, decoy === undefined ? [] : [decoy]);
      const used = fact.score === 1;
      const weighed = (1 - weight) * score + (used ? weight : 0);
      return credit(Math.min(1, weighed), used ? "result-used" : "result-unused", fact);
    },
  };
}

/** Limits a case whose calls the mock server should have seen, and did not. */
export function unobservedCap(cap: number, capMixedCases: boolean): ToolAdjustment {
  return {
    id: "unobserved-cap@1",
    params: { cap, capMixedCases },
    adjust(score, attempt) {
      if (attempt.observed || score <= cap) return undefined;
      const { expectedCalls } = attempt.toolCase;
      const actions = expectedCalls.filter(({ name }) => !isRetrieval(attempt, name)).length;
      if (actions === 0 || (actions < expectedCalls.length && !capMixedCases)) return undefined;
      const explanation = `The tool server saw no call, so the case earns at most ${cap}.`;
      return { score: cap, reason: "self-reported", explanation };
    },
  };
}
