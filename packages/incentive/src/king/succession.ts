import { groupBy } from "@tallyproof/core/internal";
import { type Entry, ownerOf } from "../entry.js";
import type { CrownChallenge } from "../weighing.js";
import { fightingScore, steadyFight } from "./band.js";
import type { KingParams } from "./params.js";

/** Who holds the crown after every entry has had its try. */
export interface Succession {
  readonly champion: Entry | undefined;
  readonly challenges: readonly CrownChallenge[];
}

/** Where the tries begin, and who may end them with the crown. */
export interface Court {
  readonly incumbent?: Entry;
  /** Default: anyone. */
  readonly isPresent?: (entry: Entry) => boolean;
}

/**
 * Each entry challenges the holder once, in order of arrival. One that has left still takes part,
 * since it did when the others arrived. Only if it ends with the crown is it struck out, and the
 * tries since its own are held again. So nobody's leaving but the champion's moves the crown.
 */
export function holdChallenges(
  entries: readonly Entry[],
  params: KingParams,
  { incumbent, isPresent = () => true }: Court = {},
): Succession {
  const reigns = incumbent ? [{ holder: incumbent, since: 0 }] : [];
  const struck = new Set<Entry>();
  const challenges = new Array<CrownChallenge | undefined>(entries.length).fill(undefined);
  const bestSoFar = bestOfOwnerUpTo(entries, struck);

  for (let from = 0; ;) {
    for (let place = from; place < entries.length; place++) {
      const entry = entries[place] as Entry;
      const holder = reigns.at(-1)?.holder;
      const takesPart = entry !== incumbent && !struck.has(entry);
      const challenge = takesPart && holder ? challengeOf(entry, holder, params) : undefined;
      challenges[place] = challenge;
      if (challenge?.won ?? takesPart) reigns.push({ holder: bestSoFar(entry), since: place });
    }
    const last = reigns.pop();
    if (!last || isPresent(last.holder)) {
      return { champion: last?.holder, challenges: challenges.filter((each) => !!each) };
    }
    struck.add(last.holder);
    from = last.since;
  }
}

function challengeOf(entry: Entry, holder: Entry, params: KingParams): CrownChallenge {
  const challenge = steadyFight(entry, holder, params);
  if (ownerOf(entry) !== ownerOf(holder)) return challenge;
  const won = challenge.score > challenge.holderScore;
  return { ...challenge, band: 0, basis: "same-owner", won };
}

/** A noisier entry can lose where its owner's next, with a lower score, wins. The better reigns. */
function bestOfOwnerUpTo(
  entries: readonly Entry[],
  struck: ReadonlySet<Entry>,
): (winner: Entry) => Entry {
  const byOwner = groupBy(entries, ownerOf);
  return (winner) => {
    let best = winner;
    for (const earlier of byOwner.get(ownerOf(winner)) ?? []) {
      if (earlier === winner) break;
      if (fightingScore(earlier) > fightingScore(best) && !struck.has(earlier)) best = earlier;
    }
    return best;
  };
}
