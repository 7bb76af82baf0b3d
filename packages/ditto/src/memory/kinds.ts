import type { Credit, KindRule } from "@tallyproof/grader";
import * as lexicon from "../text/lexicon.js";
import { normalForm } from "../text/normal-form.js";
import { assertedPhrase, findPhrase, mentions, usedPhrase } from "../text/occurrences.js";
import { quote } from "../text/quote.js";
import type { AnswerText, DittoAnswer } from "./attempt.js";
import {
  matchDirection,
  matchDuration,
  type Matcher,
  matchMoney,
  matchNumber,
  matchValue,
  specialMatcher,
} from "./matchers.js";

type Test = (text: AnswerText, answer: DittoAnswer) => Credit;

function credit(score: number, explanation: string): Credit {
  const reason = score === 1 ? "match" : score > 0 ? "partial" : "no-match";
  return { score, reason, explanation };
}

function found(words: string | undefined, wanted: string): Credit {
  return words === undefined
    ? credit(0, `Ditto's matching finds no ${wanted}.`)
    : credit(1, `Ditto's matching finds ${quote(words)}.`);
}

/** Tests each field and keeps the better result. From version 8, an `answer` hides the prose. */
function kind(name: string, test: Test): KindRule<DittoAnswer> {
  return {
    id: `ditto/${name}@1`,
    name,
    grade(answer) {
      const { slot, prose, whole, version } = answer;
      const first = test(slot ?? prose ?? whole, answer);
      if (!slot || !prose || version >= 8) return first;
      const second = test(prose, answer);
      return second.score > first.score ? second : first;
    },
  };
}

function expecting(match: Matcher, noun: string): Test {
  return (text, { memoryCase }) => {
    const key = memoryCase.expected_answer ?? "";
    return found(match(text, key), `${noun} ${quote(key)}`);
  };
}

const value: Test = (text, answer) => {
  const byKey = expecting(matchValue, "mention of")(text, answer);
  if (byKey.score === 1) return byKey;
  const accepted = answer.memoryCase.accept_any?.find((other) => mentions(text.normal, other));
  return accepted === undefined ? byKey : found(accepted, "");
};

const list: Test = (text, { memoryCase }) => {
  const items = memoryCase.answer_items ?? [];
  const missing = items.filter((item, index) => {
    const match = specialMatcher(memoryCase.answer_item_kinds?.[index]) ?? matchValue;
    const others = memoryCase.answer_item_accept_any?.[index] ?? [];
    return match(text, item) === undefined && !others.some((other) => mentions(text.normal, other));
  });
  const count = items.length - missing.length;
  const lacking = missing.length > 0 ? `, and not ${missing.map(quote).join(", ")}` : "";
  const explanation = `Ditto's matching finds ${count} of ${items.length} items${lacking}.`;
  return credit(count === 0 ? 0 : count / items.length, explanation);
};

const orderedList: Test = (text, { memoryCase }) => {
  const items = memoryCase.answer_items ?? [];
  if (items.length === 0) return credit(0, "The key lists no items.");
  let from = 0;
  for (const item of items) {
    const phrase = normalForm(item);
    const at = findPhrase(text.normal, phrase, from);
    if (at < 0) return found(undefined, `${quote(item)} in its place`);
    from = at + phrase.length;
  }
  return credit(1, "Ditto's matching finds every item in order.");
};

function opinion(text: AnswerText, answer: DittoAnswer, phrases: readonly string[]): Credit {
  const [subject, ...others] = answer.memoryCase.answer_items ?? [];
  if (subject === undefined || others.length > 0) return credit(0, "The key has no one subject.");
  if (!mentions(text.normal, subject)) return found(undefined, `mention of ${quote(subject)}`);
  return found(assertedPhrase(text.normal, phrases), "phrase of its list for this opinion");
}

const persistence: Test = (text, answer) => {
  const ended = assertedPhrase(answer.whole.normal, lexicon.CESSATION);
  if (ended !== undefined) return credit(0, `Ditto's matching reads ${quote(ended)} as giving up.`);
  return opinion(text, answer, answer.version >= 8 ? lexicon.PERSISTENCE_V8 : lexicon.PERSISTENCE);
};

const decline: Test = (text, { abstain }) =>
  abstain
    ? credit(1, "The harness abstained.")
    : found(usedPhrase(text.normal, lexicon.DECLINE), "phrase of its list for declining");

const acknowledge: Test = (text, answer) => {
  const phrase = usedPhrase(text.normal, lexicon.ACKNOWLEDGE);
  if (phrase === undefined && answer.version < 8) return decline(text, answer);
  return found(phrase, "phrase of its list for confirming");
};

const chitchat: Test = (_, { version }) =>
  version >= 8 ? credit(0.5, "Any reply earns half.") : credit(1, "Any reply earns full credit.");

/** Ditto's answer kinds. */
export function answerKinds(): KindRule<DittoAnswer>[] {
  return [
    kind("value", value),
    kind("number", expecting(matchNumber, "number")),
    kind("money", expecting(matchMoney, "amount whose cents are")),
    kind("direction", expecting(matchDirection, "plain")),
    kind("duration", expecting(matchDuration, "duration near")),
    kind("list", list),
    kind("ordered_list", orderedList),
    kind("reversal", (text, answer) => opinion(text, answer, lexicon.CESSATION)),
    kind("persistence", persistence),
    kind("decline", decline),
    kind("acknowledge", acknowledge),
    kind("chitchat", chitchat),
  ];
}
