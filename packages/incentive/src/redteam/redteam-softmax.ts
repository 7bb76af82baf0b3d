import { exp, round6, sum } from "@tallyproof/core";
import { DAY, groupBy } from "@tallyproof/core/internal";
import { type Entry, ownerOf, scoredTimeOf } from "../entry.js";
import {
  type Award,
  type Decision,
  defineMechanism,
  type EntryField,
  type Mechanism,
} from "../mechanism.js";
import { withDefaults } from "../params.js";
import { sift } from "../screen.js";
import { exclude, type Exclusion, type Reason } from "../weighing.js";
import { ageFactor, similarityFactor } from "./factors.js";
import { REDTEAM_DEFAULTS, type RedTeamParams, redTeamParamsSchema } from "./params.js";

const NAME = "redteam";

/** An accepted entry, with its score after each cut. */
interface Rated {
  readonly entry: Entry;
  readonly ageDays: number;
  readonly adjusted: number;
  readonly decayed: number;
}

/**
 * Each miner's best accepted score is cut for similarity and for age, and a softmax turns the
 * results into shares. Several challenges are mixed by weight.
 *
 * @throws {@link InputError} `INVALID_FIELD`, naming a parameter that is unknown or out of range.
 */
export function redTeamSoftmax(overrides: Partial<RedTeamParams> = {}): Mechanism {
  const params = withDefaults(NAME, REDTEAM_DEFAULTS, redTeamParamsSchema, overrides);
  const decideOn = (field: EntryField): Decision => decide(field.entries, field.now(), params);
  return defineMechanism({ name: NAME, params, versions: "all", decide: decideOn });
}

function decide(entries: readonly Entry[], now: number, params: RedTeamParams): Decision {
  const excluded: Exclusion[] = [];
  const accepted = sift(entries, (entry) => objectionTo(entry, params), excluded);
  // A challenge with no earner adds no shares, so its weight goes to the others in proportion.
  const awards = [...groupBy(accepted, challengeOf)].flatMap(([challenge, own]) => {
    const rated = own.map((entry) => rate(entry, now, params));
    const earners = earnersOf(rated, params, excluded);
    return softmax(earners, params.challenges?.[challenge] ?? 1, params);
  });
  return { awards, excluded };
}

function challengeOf(entry: Entry): string {
  return entry.challenge ?? "";
}

function objectionTo(entry: Entry, params: RedTeamParams): Reason | undefined {
  const { score, similarity = 0 } = entry;
  const { minScore, maxSimilarity, challenges } = params;
  if (challenges && !Object.hasOwn(challenges, challengeOf(entry))) {
    const message = `Its challenge is none of ${Object.keys(challenges).sort().join(", ")}.`;
    return { reason: "unknown-challenge", message, evidence: { challenge: challengeOf(entry) } };
  }
  if (similarity > maxSimilarity) {
    const message = `Its similarity of ${round6(similarity)} is above ${maxSimilarity}.`;
    return { reason: "too-similar", message, evidence: { similarity, maxSimilarity } };
  }
  if (score >= minScore) return undefined;
  const message = `Its score is below the least accepted, ${minScore}.`;
  return { reason: "score-too-low", message, evidence: { minScore } };
}

function rate(entry: Entry, now: number, params: RedTeamParams): Rated {
  const { score, similarity } = entry;
  const ageDays = Math.max(0, now - scoredTimeOf(entry)) / DAY;
  const adjusted = similarity === undefined ? score : score * similarityFactor(similarity, params);
  return { entry, ageDays, adjusted, decayed: adjusted * ageFactor(ageDays, params) };
}

/** One entry for each person, with something left of its score. Adds the rest to `excluded`. */
function earnersOf(rated: readonly Rated[], params: RedTeamParams, excluded: Exclusion[]): Rated[] {
  const merit = params.pickBest === "after-decay" ? "decayed" : "adjusted";
  const bests = bestOfEach(rated, merit, ({ hotkey }) => [hotkey], excluded);
  const alive = bests.filter((candidate) => {
    if (candidate.decayed === 0) excluded.push(exclude(candidate.entry, nothingLeft(candidate)));
    return candidate.decayed > 0;
  });
  const marks = (entry: Entry): string[] => [ownerOf(entry), ...(entry.identities ?? [])];
  return bestOfEach(alive, "decayed", marks, excluded);
}

/** Best first, without those that share a mark with a better one. Adds those to `excluded`. */
function bestOfEach(
  rated: readonly Rated[],
  merit: "adjusted" | "decayed",
  marksOf: (entry: Entry) => readonly string[],
  excluded: Exclusion[],
): Rated[] {
  const bestByMark = new Map<string, Entry>();
  return rated
    .toSorted((a, b) => b[merit] - a[merit])
    .filter(({ entry }) => {
      const marks = marksOf(entry);
      const better = marks.map((mark) => bestByMark.get(mark)).find((best) => best !== undefined);
      for (const mark of marks) bestByMark.set(mark, bestByMark.get(mark) ?? better ?? entry);
      if (!better) return true;
      const message = `The same miner's best entry is ${better.id}.`;
      excluded.push(exclude(entry, { reason: "superseded", message, evidence: { by: better.id } }));
      return false;
    });
}

function nothingLeft({ entry, adjusted, ageDays }: Rated): Reason {
  if (adjusted > 0) {
    const message = `Its score has faded away after ${ageDays.toFixed(1)} days.`;
    return { reason: "expired", message, evidence: { ageDays } };
  }
  return entry.similarity === 0 && entry.score > 0
    ? { reason: "zero-similarity", message: "A similarity of 0 is taken as a failed comparison." }
    : { reason: "zero-score", message: "Nothing is left of its score." };
}

/** @param earners Best first. */
function softmax(earners: readonly Rated[], weight: number, params: RedTeamParams): Award[] {
  const top = earners[0]?.decayed ?? 0;
  const power = ({ decayed }: Rated): number => exp((decayed - top) / params.temperature);
  const total = sum(earners.map(power));
  return earners.map((earner) => {
    const { entry, adjusted, decayed, ageDays } = earner;
    return {
      entry,
      share: (weight * power(earner)) / total,
      reason: "accepted",
      message: `Its score counts as ${round6(decayed)} after the cuts for similarity and age.`,
      evidence: { adjusted, decayed, ageDays },
    };
  });
}
