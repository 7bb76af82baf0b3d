import type { AnswerKey } from "@tallyproof/core";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { Pause, plays, type Token, tokenAt } from "../text/token.js";

/** The things that a question offers, each as the stems that tell it from the others. */
export interface Options {
  readonly stems: readonly (readonly string[])[];
  readonly right: number;
  readonly expected: string;
}

function stemsOf(tokens: readonly Token[]): string[] {
  const content = tokens.filter((token) => !plays(token, Role.filler));
  return (content.length > 0 ? content : tokens).map(({ stem }) => stem);
}

/** What a question offers: "Which came first, the rug or the lamp?" */
function offeredBy({ tokens }: Passage): Token[][] {
  const or = tokens.findLastIndex(({ word }) => word === "or");
  if (or < 1) return [];
  const stop = tokens.findIndex(({ pause }, at) => at > or + 1 && pause >= Pause.comma);
  const second = tokens.slice(or + 1, stop < 0 ? undefined : stop);
  const breaks = tokens.flatMap(({ pause }, at) => (at < or && pause >= Pause.comma ? [at] : []));
  const lastSentence = breaks.findLastIndex((at) => tokenAt(tokens, at).pause >= Pause.sentence);
  const starts = breaks.slice(lastSentence + 1);
  const opensWithOptions =
    lastSentence > 0 &&
    starts.length === 0 &&
    !plays(tokenAt(tokens, breaks.at(-1) ?? 0), Role.auxiliary | Role.interrogative);
  if (opensWithOptions) starts.push(breaks.at(-1) ?? 0);
  // With nothing to mark where it begins, the first option is as long as the second.
  if (starts.length === 0) {
    const tail = second.findIndex(
      (token, at) => at > 0 && plays(token, Role.preposition | Role.auxiliary),
    );
    if (tail > 0) second.length = tail;
    starts.push(Math.max(0, or - Math.min(second.length, 3)));
  }
  return [...starts.map((start, at) => tokens.slice(start, starts[at + 1] ?? or)), second];
}

/** The options of a key, or else those of its question. Nothing if the answer is not among them. */
export function optionsIn(passage: Passage, key: AnswerKey): Options | undefined {
  const offered =
    key.options?.map((option) => passage.readAlike(option).tokens) ?? offeredBy(passage.asked);
  if (offered.length < 2) return undefined;
  const all = offered.map(stemsOf);
  const stems = all.map((own) =>
    own.filter((stem) => all.every((other) => other === own || !other.includes(stem))),
  );
  const wanted = stemsOf(passage.readAlike(key.expected).tokens);
  const shares = all.map((own) => wanted.filter((stem) => own.includes(stem)).length);
  const most = Math.max(...shares);
  const right = shares.indexOf(most);
  if (
    2 * most <= wanted.length ||
    shares.lastIndexOf(most) !== right ||
    stems.some((own) => own.length === 0)
  )
    return undefined;
  for (const wording of key.accept ?? []) {
    stems[right]?.push(
      ...stemsOf(passage.readAlike(wording).tokens).filter((stem) => !all.flat().includes(stem)),
    );
  }
  return { stems, right, expected: key.expected };
}
