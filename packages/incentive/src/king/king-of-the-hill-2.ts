import { round6 } from "@tallyproof/core";
import { type Entry, ownerOf } from "../entry.js";
import { type Decision, type Mechanism, mechanismOf, type WholeField } from "../mechanism.js";
import { withDefaults } from "../params.js";
import { sift } from "../screen.js";
import type { Exclusion, Reason } from "../weighing.js";
import { fightingScore } from "./band.js";
import { CROWN_DEFAULTS, type CrownParams, crownParamsSchema } from "./crown-params.js";
import { objectionTo } from "./eligibility.js";
import { type KingParams, PUBLISHED_KING } from "./params.js";
import { bestsByOwner, supersede } from "./seniority.js";
import { shareOut } from "./shares.js";
import { holdChallenges, type Succession } from "./succession.js";
import { lockWarnings } from "./warnings.js";

const NAME = "king-of-the-hill@2";

type Rules = KingParams & CrownParams;

/**
 * King of the hill in which the crown moves only when a challenger beats the band or the champion
 * goes, nobody can widen a band, resubmitting buys no seniority, and a floor keeps the starter kit
 * from being paid.
 *
 * Entries do not say when a miner left, so pass the last result's `champion.id` as the context's
 * `incumbent`. Without it, those who have left are taken to have left just now.
 *
 * @throws {@link InputError} `INVALID_FIELD`, naming a parameter that is unknown or out of range.
 * @example
 * kingOfTheHill2({ floor: 0.3 }).weigh(entries, { registered, incumbent: last.champion?.id });
 */
export function kingOfTheHill2(overrides: Partial<CrownParams> = {}): Mechanism {
  const params = withDefaults(NAME, CROWN_DEFAULTS, crownParamsSchema, overrides);
  const rules: Rules = { ...PUBLISHED_KING, ...params, rankBy: "confirmedScore" };
  return mechanismOf({ name: NAME, params }, (field) => decide(field, rules));
}

function decide(field: WholeField, rules: Rules): Decision {
  const unfit: Exclusion[] = [];
  const eligible = sift(field.entries, (entry) => objection(entry, rules), unfit);
  const { champion, challenges } = succession(field, eligible, rules);
  if (!champion) return { awards: [], excluded: unfit };

  const bests = bestsByOwner(eligible).set(ownerOf(champion), champion);
  const lineup: Entry[] = [];
  for (const entry of eligible) {
    const best = bests.get(ownerOf(entry)) ?? entry;
    if (entry === best) lineup.push(entry);
    else unfit.push(supersede(entry, best, false));
  }
  const { awards, excluded } = shareOut(champion, lineup, rules);
  const warnings = lockWarnings(champion, rules);
  return { awards, excluded: unfit.concat(excluded), champion, challenges, warnings };
}

function succession(field: WholeField, eligible: readonly Entry[], rules: Rules): Succession {
  if (field.incumbent !== undefined || eligible.length === 0) {
    const incumbent =
      eligible.find(({ id }) => id === field.incumbent) ?? heirAmong(eligible, rules);
    return holdChallenges(eligible, rules, { incumbent });
  }
  const present = new Set(eligible);
  const ever = field.withDeparted().filter((entry) => !objection(entry, rules));
  return holdChallenges(ever, rules, { isPresent: (entry) => present.has(entry) });
}

/** When a champion has gone, each owner's best entry tries again, in the order of their arrival. */
function heirAmong(eligible: readonly Entry[], rules: Rules): Entry | undefined {
  const bests = new Set(bestsByOwner(eligible).values());
  return holdChallenges(
    eligible.filter((entry) => bests.has(entry)),
    rules,
  ).champion;
}

function objection(entry: Entry, rules: Rules): Reason | undefined {
  const { floor, z } = rules;
  const unfit = objectionTo(entry, rules);
  if (unfit || floor === 0) return unfit;
  // Capped as a band is, so that a perfect score always earns.
  const least = floor + Math.min(z * (entry.error ?? 0), rules.headroomCap * (1 - floor));
  if (fightingScore(entry) > least) return undefined;
  const message = `Only a score above ${round6(least)} earns: the floor of ${floor}, plus its own noise.`;
  return { reason: "below-floor", message, evidence: { floor, least } };
}
