import type { AnswerKind, Attempt, Disqualifier, MemoryRules } from "./attempt.js";
import type { Credit } from "./pipeline.js";

export interface MemoryRuleOptions {
  /** Excuse a decoy that the answer plainly rejects, as in "Ghent, not Porto". Default false. */
  readonly excuseRejectedDecoys?: boolean;
}

function share(found: number, wanted: number): Credit {
  const reason = found === wanted ? "match" : found > 0 ? "partial" : "no-match";
  return { score: found / wanted, reason, explanation: `Gives ${found} of ${wanted} values.` };
}

function byValue({ key, answer }: Attempt): Credit {
  const items = key.items ?? [{ value: key.expected, accept: key.accept }];
  const found = items.filter(({ value, accept = [] }) =>
    [value, ...accept].some((wording) => answer.find(wording).length > 0),
  );
  return share(found.length, items.length);
}

function naming(reason: string, values: (attempt: Attempt) => readonly string[]): Disqualifier {
  return {
    id: `${reason}@1`,
    check(attempt) {
      const [mention] = attempt.fields.flatMap((field) =>
        values(attempt).flatMap((value) => field.find(value)),
      );
      return mention && { reason, explanation: "Names a barred value.", span: mention.span };
    },
  };
}

/** The built-in rules for memory cases, with some parameters changed. */
export function memoryRules(options: MemoryRuleOptions = {}): MemoryRules {
  const { excuseRejectedDecoys = false } = options;
  const names = "value number money duration date direction list ordered-list activity reversal";
  const kinds: AnswerKind[] = `${names} persistence`
    .split(" ")
    .map((name) => ({ id: `${name}@1`, name, grade: byValue }));
  const saying = (name: string, pattern: RegExp): AnswerKind => ({
    id: `${name}@1`,
    name,
    grade: ({ response }) =>
      share(Number(pattern.test(response.text) || (name === "decline" && !!response.abstain)), 1),
  });
  return {
    correctAt: 0.5,
    disqualifiers: [
      naming("bait", ({ key }) => (key.bait ? [key.bait] : [])),
      naming("foreign-fact", ({ key }) => key.foreign ?? []),
      { ...naming("decoy", ({ key }) => key.decoys ?? []), params: { excuseRejectedDecoys } },
    ],
    kinds: [
      ...kinds,
      saying("decline", /n't|\bno\b|\bnever\b/i),
      saying("acknowledge", /done|deleted|removed|noted|saved/i),
    ],
  };
}

/** The rules for memory cases when no others are given. */
export const defaultMemoryRules: MemoryRules = /* @__PURE__ */ memoryRules();
