import { type Entry, ownerOf } from "../entry.js";
import { type Decision, type Mechanism, mechanismOf, type WholeField } from "../mechanism.js";
import { withDefaults } from "../params.js";
import { sift } from "../screen.js";
import { type CrownChallenge, type Exclusion, type Warning } from "../weighing.js";
import { fight } from "./band.js";
import { objectionTo } from "./eligibility.js";
import { type KingParams, kingParamsSchema, PUBLISHED_KING } from "./params.js";
import { bestOfEachOwner, type Lineup } from "./seniority.js";
import { shareOut } from "./shares.js";
import {
  cheapTailWarnings,
  lockWarnings,
  shortRunWarnings,
  widenedBandWarnings,
} from "./warnings.js";

const NAME = "king-of-the-hill";

/**
 * Ditto's published rule. It has traps, of which a result warns; `kingOfTheHill2` has none of them.
 *
 * The first good entry holds most of the emission until a later one beats it by more than a band:
 * a margin, widened by the noise of both scores. The next few share the rest.
 *
 * @throws {@link InputError} `INVALID_FIELD`, naming a parameter that is unknown or out of range.
 * @example
 * kingOfTheHill({ headroomCap: 0.5 }).weigh(entries).weights;
 */
export function kingOfTheHill(overrides: Partial<KingParams> = {}): Mechanism {
  const params = withDefaults(NAME, PUBLISHED_KING, kingParamsSchema, overrides);
  const { versions } = params;
  return mechanismOf({ name: NAME, params, versions }, (field) => decide(field, params));
}

function decide(field: WholeField, params: KingParams): Decision {
  const unfit: Exclusion[] = [];
  const eligible = sift(field.entries, (entry) => objectionTo(entry, params), unfit);
  const lineup = lineupOf(eligible, params);
  const { champion, challenges } = fold(lineup.entries, params);
  if (!champion) return { awards: [], excluded: unfit, warnings: shortRunWarnings(unfit) };

  const { awards, excluded } = shareOut(champion, lineup.entries, params);
  const warnings = [
    ...lockWarnings(champion, params),
    ...(lineup.superseded.length > 0 ? seniorityWarnings(champion, eligible, params) : []),
    ...departureWarnings(champion, field, params),
    ...widenedBandWarnings(champion, challenges, lineup.entries, params),
    ...cheapTailWarnings(champion, awards),
  ];
  return {
    awards,
    excluded: unfit.concat(lineup.superseded, excluded),
    champion,
    challenges,
    warnings,
  };
}

function lineupOf(entries: readonly Entry[], params: KingParams): Lineup {
  if (params.owners === "best-entry") return bestOfEachOwner(entries, params);
  return { entries, superseded: [] };
}

/** The first entry is champion, and each later one challenges whoever is champion then. */
function fold(
  entries: readonly Entry[],
  params: KingParams,
): { champion: Entry | undefined; challenges: CrownChallenge[] } {
  const challenges: CrownChallenge[] = [];
  let champion: Entry | undefined;
  for (const entry of entries) {
    if (champion) {
      let challenge = fight(entry, champion, params);
      if (params.owners === "replay" && ownerOf(entry) === ownerOf(champion)) {
        const won = challenge.score > challenge.holderScore;
        challenge = { ...challenge, band: 0, basis: "same-owner", won };
      }
      challenges.push(challenge);
      if (!challenge.won) continue;
    }
    champion = entry;
  }
  return { champion, challenges };
}

/** Thinning to one entry for each owner rewrites history, and now and then that moves the crown. */
function seniorityWarnings(
  champion: Entry,
  eligible: readonly Entry[],
  params: KingParams,
): Warning[] {
  const replayed = fold(eligible, { ...params, owners: "replay" }).champion;
  if (!replayed || ownerOf(replayed) === ownerOf(champion)) return [];
  const message = `${champion.id} is champion only because each owner's earlier entries were set aside. With every entry fought as it arrived (owners: "replay"), ${replayed.id} would be.`;
  return [{ code: "resubmission-moved-crown", message }];
}

/** The challenges are replayed without those who left, and now and then that moves the crown. */
function departureWarnings(champion: Entry, field: WholeField, params: KingParams): Warning[] {
  const ever = field.withDeparted();
  if (ever.length === field.entries.length) return [];
  const eligible = ever.filter((entry) => !objectionTo(entry, params));
  const rightful = fold(lineupOf(eligible, params).entries, params).champion;
  if (!rightful || ownerOf(rightful) === ownerOf(champion)) return [];
  if (!field.entries.includes(rightful)) return [];
  const message = `${champion.id} is champion only because another miner lost its uid or was banned. ${rightful.id} won the crown and was never beaten, and under king-of-the-hill@2 would keep it.`;
  return [{ code: "departure-moved-crown", message }];
}
