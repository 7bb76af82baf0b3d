import { formatTime } from "@tallyproof/core";
import { lossText } from "./challenges/main-loss.js";
import { markOf } from "./decisions/evaluation.js";
import { scoreOn } from "./decisions/standing.js";
import { countedScores } from "./state/seats.js";
import {
  banOf,
  currentRegime,
  endOfHold,
  heldAsCopy,
  isWithheld,
  type LedgerState,
  latestPolicy,
  type RecordedSubmission,
} from "./state/state.js";

/** What became of a submission. */
export interface Fate {
  /** A stable code: the mechanism's, or one such as `copy`, `held` or `screened-out`. */
  readonly reason: string;
  readonly message: string;
}

/** Why a submission is banned, held as a copy or withheld, if it is. */
export function barOf(state: LedgerState, submission: RecordedSubmission): Fate | undefined {
  const ban = banOf(state, submission);
  if (ban !== undefined) return { reason: "banned", message: `Its miner is banned: ${ban}` };
  const finding = heldAsCopy(submission);
  if (!finding)
    return isWithheld(submission, state.rounds.at(-1)) ? whyWithheld(submission) : undefined;
  const stage = finding === submission.findings.first ? "first" : "second";
  const similarity = (finding.logged[0]?.similarity ?? 1).toFixed(2);
  const found = `the ${stage} comparison found a similarity of ${similarity}`;
  return { reason: "copy", message: `It copies ${finding.duplicateOf ?? ""}: ${found}.` };
}

function whyWithheld({ hold, ruling, findings }: RecordedSubmission): Fate {
  if (ruling) return { reason: "rejected", message: `The owner rejected it: ${ruling.reason}` };
  const { opaqueShare = 0, opaqueBytes, ownTokens } = findings.first?.legibility ?? {};
  const why =
    hold?.cause === "new-champion"
      ? `It would take the crown, and does in the first round after ${formatTime(endOfHold(hold))} if there is none.`
      : hold?.cause === "opaque"
        ? `${Math.round(100 * opaqueShare)}% of it (${opaqueBytes} bytes) cannot be read.`
        : `It has only ${ownTokens} tokens of code of its own.`;
  return { reason: "held", message: `It waits for the owner's ruling. ${why}` };
}

/** Why a submission that is not barred never reached the mechanism. */
export function whyUnweighed(state: LedgerState, submission: RecordedSubmission): Fate {
  const evaluation = submission.evaluations.at(-1);
  if (!evaluation) return waiting("It waits for a round in which its hotkey is registered.");
  const { build, consensus, open, round } = evaluation;
  if (build?.status === "failed") return { reason: build.code, message: build.message };
  if (build?.status === "deferred")
    return waiting(`${build.message} It is tried again next round.`);
  const retired = whyRetired(state, submission);
  if (retired) return retired;
  if (open || !round.closed) return waiting("Its round has not closed yet.");
  if (!consensus && round.abandoned !== undefined) {
    return waiting("Its round was abandoned, and it is scored in the next.");
  }
  if (!consensus) return waiting("It was reinstated, and is scored next round.");
  const { holds, scale } = currentRegime(state).policy;
  if (holds && scoreOn(submission, scale) !== undefined) {
    return waiting("The next round decides whether it waits for the owner's ruling.");
  }
  if (consensus.outcome === "screened-out") {
    const { stage, score } = consensus;
    const screener = evaluation.stages.find(({ name }) => name === stage);
    const passAt = screener ? markOf(screener, round) : 0;
    const message = `It scored ${score.toFixed(4)} in stage ${stage}, which passes at ${passAt}.`;
    const loss = countedScores(evaluation, stage).find(({ result }) => result.score === score)
      ?.result.mainLoss;
    return { reason: "screened-out", message: loss ? `${message} ${lossText(loss)}` : message };
  }
  if (
    consensus.outcome === "no-quorum" ||
    round.policy.scale === currentRegime(state).policy.scale
  ) {
    return waiting("Too few of its validators' scores count. It is scored again next round.");
  }
  if (submission.missedUpgrade)
    return waiting("It missed an upgrade, and is scored in its next round.");
  return round.policy.scale === latestPolicy(state).scale
    ? waiting("It was scored under a policy that has not taken effect yet.")
    : { reason: "outdated", message: "It was scored under rules that no longer hold." };
}

/** Why a submission with a score is not among the live ones. */
function whyRetired(state: LedgerState, submission: RecordedSubmission): Fate | undefined {
  const { id, payee } = submission;
  if (scoreOn(submission, currentRegime(state).policy.scale) === undefined) return undefined;
  if (!state.rounds.at(-1)?.chain.neurons.some(({ hotkey }) => hotkey === payee)) {
    return { reason: "unregistered", message: "Its hotkey is not registered on the subnet." };
  }
  if (state.miners.get(payee)?.live.includes(id)) return undefined;
  return { reason: "superseded", message: "Its miner has a better entry." };
}

function waiting(message: string): Fate {
  return { reason: "pending", message };
}
