import type { AnswerKey, MemoryCase } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import type { ToldPair } from "./run.js";

const FROM_SAME_TOPIC = 4;
const IN_ALL = 8;

/** Who asks a key's question, and when. */
export type Asked = Pick<MemoryCase, "id" | "userId" | "question" | "wave" | "evidence">;

type Valued = ToldPair & { readonly value: string };

/**
 * Returns a function that fills a key's `knownValues` with values that its user had mentioned by
 * then: first rivals on the evidence's topic, then any. They give away an answer that pastes the
 * haystack or lists every candidate.
 */
export function knownValueFiller(
  told: readonly ToldPair[],
): (key: AnswerKey, asked: Asked) => AnswerKey {
  const valued = told.filter((each): each is Valued => each.value !== undefined);
  const byId = new Map(valued.map((each) => [each.pair.id, each]));
  const byTopic = groupBy(valued, ({ topic }) => topic);

  return (key, { id, userId, question, wave, evidence }) => {
    const known = [...(key.knownValues ?? [])];
    const sources = evidence.flatMap((pairId) => byId.get(pairId) ?? []);
    // A right answer may well repeat the question, and show its working from the evidence.
    const working = sources.map(({ value }) => value).join(" ");
    const offLimits = `${question} ${working} ${JSON.stringify(key)}`.toLowerCase();
    // The id is random already, and using it keeps one case's values from depending on another's.
    const start = Number.parseInt(id.slice(0, 6), 16);

    function addFrom(pool: readonly Valued[], limit: number): void {
      for (let step = 0; step < pool.length && known.length < limit; step++) {
        const source = pool[(start + step) % pool.length];
        if (source?.userId !== userId || source.wave > wave) continue;
        const { value } = source;
        if (!known.includes(value) && !offLimits.includes(value.toLowerCase())) known.push(value);
      }
    }

    addFrom(byTopic.get(sources[0]?.topic ?? "") ?? [], FROM_SAME_TOPIC);
    addFrom(valued, IN_ALL);
    return { ...key, knownValues: known };
  };
}
