import { type AnswerKey, groupBy, type MemoryCase } from "@tallyproof/core";
import type { Run, ToldPair } from "./run.js";

const FROM_SAME_TOPIC = 4;
const IN_ALL = 8;

/** What a key's case says, and when it is asked. */
export type Asked = Pick<MemoryCase, "id" | "question" | "wave" | "evidence">;

/**
 * Returns a function that fills a key's `knownValues` with values that the main user had mentioned
 * by then: first rivals on the evidence's topic, then any. They give away an answer that pastes the
 * haystack or lists every candidate.
 */
export function knownValueFiller(
  run: Run,
  told: readonly ToldPair[],
): (key: AnswerKey, asked: Asked) => AnswerKey {
  const valued = told.filter((each) => each.value !== undefined && each.userId === run.mainUserId);
  const byId = new Map(valued.map((each) => [each.pair.id, each]));
  const byTopic = groupBy(valued, ({ topic }) => topic);

  return (key, { id, question, wave, evidence }) => {
    const known = [...(key.knownValues ?? [])];
    const sources = evidence.flatMap((pairId) => byId.get(pairId) ?? []);
    // A right answer may well repeat the question, and show its working from the evidence.
    const working = sources.map(({ value }) => value).join(" ");
    const offLimits = `${question} ${working} ${JSON.stringify(key)}`.toLowerCase();
    // The id is random already, and using it keeps one case's values from depending on another's.
    const start = Number.parseInt(id.slice(0, 6), 16);

    function addFrom(pool: readonly ToldPair[], limit: number): void {
      for (let step = 0; step < pool.length && known.length < limit; step++) {
        const { value, wave: seeded } = pool[(start + step) % pool.length] ?? {};
        if (value === undefined || (seeded ?? 0) > wave || known.includes(value)) continue;
        if (!offLimits.includes(value.toLowerCase())) known.push(value);
      }
    }

    addFrom(byTopic.get(sources[0]?.topic ?? "") ?? [], FROM_SAME_TOPIC);
    addFrom(valued, IN_ALL);
    return { ...key, knownValues: known };
  };
}
