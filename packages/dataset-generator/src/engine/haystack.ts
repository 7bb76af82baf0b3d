import type { SeedBatch, Subject } from "@tallyproof/core";
import { compareText, groupBy } from "@tallyproof/core/internal";
import { hashId } from "./ids.js";
import type { Run, ToldPair } from "./run.js";

/** Sorts pairs into `/seed` requests, in the order of seeding, each with its subjects. */
export function buildHaystack(run: Run, told: readonly ToldPair[]): SeedBatch[] {
  const subjectOf = subjectIndex();
  const inTime = told.toSorted(
    ({ pair: a }, { pair: b }) => compareText(a.timestamp, b.timestamp) || compareText(a.id, b.id),
  );
  // Within a wave, the second user goes first.
  const turnOf = ({ wave, userId }: ToldPair): number =>
    2 * wave + (userId === run.mainUserId ? 1 : 0);

  return [...groupBy(inTime, turnOf)]
    .sort(([a], [b]) => a - b)
    .map(([, batch]) => ({
      userId: batch[0].userId,
      wave: batch[0].wave,
      pairs: batch.map(({ pair }) => pair),
      subjects: [...new Set(batch.map(subjectOf))],
      links: batch.map((each) => ({ subjectId: subjectOf(each).id, pairId: each.pair.id })),
    }));
}

/** Gives each user one subject for each topic, whichever family brought the topic up. */
function subjectIndex(): (told: ToldPair) => Subject {
  const byUser = new Map<string, Map<string, Subject>>();
  return ({ userId, topic }) => {
    const subjects = byUser.get(userId) ?? new Map<string, Subject>();
    const known = subjects.get(topic);
    if (known) return known;
    const subject = {
      id: hashId([userId, topic]),
      title: topic,
      description: `Conversations that touch on ${topic.toLowerCase()}.`,
    };
    byUser.set(userId, subjects.set(topic, subject));
    return subject;
  };
}
