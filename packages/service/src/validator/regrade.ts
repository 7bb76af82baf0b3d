// An audit of the public folder takes private evidence on trust. A validator can get it, and need not.
import { InputError } from "@tallyproof/core";
import {
  latestPolicy,
  type LedgerState,
  type ObjectReader,
  openRound,
  type RecordedEvaluation,
  RULES_NOT_AT_HAND,
} from "@tallyproof/ledger";
import {
  agreedConsensus,
  eitherOf,
  findEvaluation,
  isRevealed,
  loadAssets,
  regrade,
  sealedAssets,
  seatStatus,
  shortId,
} from "@tallyproof/ledger/internal";
import { objectsOn, type ShareOptions } from "@tallyproof/validator";
import type { Regraded } from "./memory.js";
import type { Secrets } from "./secrets.js";

/**
 * Once for each round that closes, grades again the private evidence on which weights can rest.
 *
 * @throws `InputError` `LEDGER_FAILED` if it does not give what the keeper recorded.
 */
export async function regradePrivate(
  state: LedgerState,
  secrets: Secrets,
  options: ShareOptions,
  done: Regraded = { round: 0, index: 0 },
): Promise<Regraded> {
  const round = state.rounds.length - (openRound(state) ? 1 : 0);
  if (round === done.round) return done;
  const scales = [state.regime?.policy.scale, latestPolicy(state).scale];
  const due = new Set<RecordedEvaluation>();
  let index = state.length;
  for (const score of state.scores.values()) {
    if (score.index <= done.index) continue;
    const evaluation = findEvaluation(state, score);
    const { challenge, scale } = evaluation.round.policy;
    if (challenge.evidence === "public" || isRevealed(state, challenge)) continue;
    if (evaluation.open) index = Math.min(index, score.index - 1);
    else if (scales.includes(scale)) due.add(evaluation);
  }
  for (const evaluation of due) await checkEvaluation(evaluation, secrets, options);
  return { round, index };
}

async function checkEvaluation(
  evaluation: RecordedEvaluation,
  secrets: Secrets,
  options: ShareOptions,
): Promise<void> {
  const { challenge } = evaluation.round.policy;
  for (const { hash } of sealedAssets(challenge)) await secrets.keepAsset(hash);
  const evidence = new Map<string, Uint8Array>();
  const fetched: ObjectReader = (hash) => Promise.resolve(evidence.get(hash));
  const read = eitherOf(fetched, objectsOn(options.shelf), options.readObject);
  const assets = await loadAssets(challenge, read);

  for (const stage of evaluation.stages) {
    const seats = evaluation.seats.get(stage.name) ?? [];
    const counted = seats.filter((seat) => seatStatus(seat) === "counted");
    const scores = counted.flatMap((seat) => seat.scores);
    const refuted = seats.flatMap((seat) => seat.scores).filter((score) => score.refuted);
    for (const claim of [...scores, ...refuted]) {
      const stored = await secrets.evidenceOf(claim);
      evidence.set(claim.evidenceHash, stored);
      const isRight = holds(() => regrade({ claim, challenge, stage }, stored, options, assets));
      if (isRight !== !claim.refuted) {
        const how = isRight
          ? "refuted it, and its evidence gives"
          : "counts it, and its evidence does not give";
        throw failure(`Record ${claim.index}: The keeper ${how} the signed result here.`);
      }
    }
    // A score that has stopped counting since leaves the agreement out of date.
    const isCurrent = seats.every((seat) => seat.vacated ?? counted.includes(seat));
    const { consensus } = evaluation;
    const isAgreed = stage.role === "final" && challenge.consensus === "all-solved";
    if (!isAgreed || !isCurrent || consensus?.outcome !== "scored") continue;
    const agreed = await agreedConsensus(
      { kind: "agree", evaluation, stage, scores },
      read,
      options,
    );
    if ("score" in agreed.consensus && agreed.consensus.score === consensus.score) continue;
    const id = shortId(evaluation.submission.id);
    throw failure(`The consensus on submission ${id} is not what its evidence gives here.`);
  }
}

function holds(difference: () => string | undefined): boolean {
  try {
    return difference() === undefined;
  } catch (error) {
    if (error instanceof InputError && error.code !== RULES_NOT_AT_HAND) return false;
    throw error;
  }
}

const failure = (message: string): InputError => new InputError("LEDGER_FAILED", message);
