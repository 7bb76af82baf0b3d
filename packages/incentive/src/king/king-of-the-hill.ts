import { round6, RUN_SIZES } from "@tallyproof/core";
import { type Entry, ownerOf } from "../entry.js";
import { type Decision, defineMechanism, type Mechanism } from "../mechanism.js";
import { withDefaults } from "../params.js";
import { sift } from "../screen.js";
import { type CrownChallenge, type Exclusion, type Reason, type Warning } from "../weighing.js";
import { fight, fightingScore } from "./band.js";
import { type KingParams, kingParamsSchema, PUBLISHED_KING } from "./params.js";
import { bestOfEachOwner } from "./seniority.js";
import { rankingScore, shareOut } from "./shares.js";

const NAME = "king-of-the-hill";

/**
 * The first good entry holds most of the emission until a later one beats it by more than a band:
 * a margin, widened by the noise of both scores. The next few share the rest.
 *
 * @throws {@link InputError} `INVALID_FIELD`, naming a parameter that is unknown or out of range.
 * @example
 * kingOfTheHill({ headroomCap: 0.5 }).weigh(entries).weights;
 */
export function kingOfTheHill(overrides: Partial<KingParams> = {}): Mechanism {
  const params = withDefaults(NAME, PUBLISHED_KING, kingParamsSchema, overrides);
  return defineMechanism({
    name: NAME,
    params,
    versions: params.versions,
    decide: ({ entries }) => decide(entries, params),
  });
}

function decide(entries: readonly Entry[], params: KingParams): Decision {
  const unfit: Exclusion[] = [];
  const eligible = sift(entries, (entry) => objectionTo(entry, params), unfit);
  const lineup =
    params.owners === "best-entry"
      ? bestOfEachOwner(eligible, params)
      : { entries: eligible, superseded: [] };
  const { champion, challenges } = fold(lineup.entries, params);
  if (!champion) return { awards: [], excluded: unfit };

  const { awards, excluded } = shareOut(champion, lineup.entries, params);
  const warnings = lockWarnings(champion, params);
  if (lineup.superseded.length > 0) warnings.push(...seniorityWarnings(champion, eligible, params));
  return {
    awards,
    excluded: unfit.concat(lineup.superseded, excluded),
    champion,
    challenges,
    warnings,
  };
}

function objectionTo(entry: Entry, params: KingParams): Reason | undefined {
  const { size, cases } = entry;
  const { minSize, minCases } = params;
  if (size !== undefined && RUN_SIZES.indexOf(size) < RUN_SIZES.indexOf(minSize)) {
    const message = `Its run was ${size}, and the least that earns is ${minSize}.`;
    return { reason: "run-too-short", message, evidence: { size, minSize } };
  }
  if (cases !== undefined && cases < minCases) {
    const message = `Its run had ${cases} cases, and the least that earns is ${minCases}.`;
    return { reason: "run-too-short", message, evidence: { cases, minCases } };
  }
  if (rankingScore(entry, params) > 0) return undefined;
  return { reason: "zero-score", message: "Only a positive score earns." };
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

function lockWarnings(champion: Entry, params: KingParams): Warning[] {
  const { id, hotkey, firstSeen, version } = champion;
  const perfect = { id, hotkey, firstSeen, version, score: 1, error: 0 };
  const { won, band } = fight(perfect, champion, params);
  if (won) return [];
  const score = fightingScore(champion);
  const facts = `Champion ${id} cannot be beaten: ${round6(score)} plus a band of ${round6(band)} leaves no room below 1.`;
  const canCap = params.headroomCap === null && score < 1;
  const mend = canCap ? "Set headroomCap to 0.5, or move" : "Move";
  return [{ code: "champion-unbeatable", message: `${facts} ${mend} to a harder version.` }];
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
