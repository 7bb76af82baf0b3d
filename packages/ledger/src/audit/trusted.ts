import type { LedgerState } from "../state/state.js";
import type { Trusted } from "./report.js";

/** How much of each kind the audit was not given the means to check. */
export interface Unseen {
  /** Records up to the checkpoint that the audit began at. */
  readonly checkpointed: number;
  /** Records after the known head, or all of them. */
  readonly records: number;
  readonly blocks: number;
  readonly snapshots: number;
  readonly sources: number;
  readonly hiddenRuns: number;
  readonly sealedRuns: number;
}

const MESSAGES = {
  checkpoint: "All records up to the checkpoint. An audit from the first record checks them.",
  history: "That everybody was shown these records. A known head hash checks that.",
  "practice-chain": "The seeds of practice rounds, whose blocks are made up.",
  "block-hashes": "The hashes and times of seed blocks. Your own chain export checks them.",
  uids: "Who held which uid. Your own chain export at the same block checks that.",
  times: "When submissions were first seen, and that none was left out.",
  deadlines: "That validators who were replaced for a missed deadline had sent no score.",
  fingerprints: "That fingerprints come from their submissions. The sources check that.",
  "lost-sources": "That sources recorded as lost were so. Their copies go unnoticed.",
  "failed-builds": "That builds recorded as failed or deferred were so.",
  "hidden-outcomes": "Totals whose outcomes are private. The private folder checks them.",
  "sealed-runs": "Scores on sealed assets. They are recomputed once those are revealed.",
  transcripts: "That each run's evidence came from running the submission.",
  "rebuilt-images": "That images built again after the seal behave like the sealed ones.",
} as const;

/** Lists what an audit took on trust, and what would let it check more. */
export function takenOnTrust(state: LedgerState, unseen: Unseen): Trusted[] {
  const submissions = [...state.submissions.values()];
  const evaluations = submissions.flatMap((each) => each.evaluations);
  const allSeats = evaluations.flatMap(({ seats }) => [...seats.values()].flat());
  const lost = submissions.filter(
    (each) => !each.fingerprint && each.evaluations.some(({ build }) => build?.status === "built"),
  );
  const rebuilt = evaluations.flatMap(({ build, seats }) =>
    [...seats.values()]
      .flatMap((stageSeats) => stageSeats.flatMap(({ scores }) => scores))
      .filter((score) => build?.status === "built" && score.imageDigest !== build.imageDigest),
  );
  const counts: Record<keyof typeof MESSAGES, number> = {
    checkpoint: unseen.checkpointed,
    history: unseen.records,
    "practice-chain": state.rounds.filter(({ chain }) => chain.practice).length,
    "block-hashes": unseen.blocks,
    uids: unseen.snapshots,
    times: state.submissions.size,
    deadlines: allSeats.filter(({ vacated }) => vacated === "deadline").length,
    fingerprints: unseen.sources,
    "lost-sources": lost.length,
    "failed-builds": evaluations.filter(({ build }) => build && build.status !== "built").length,
    "hidden-outcomes": unseen.hiddenRuns,
    "sealed-runs": unseen.sealedRuns,
    transcripts: state.scores.size,
    "rebuilt-images": rebuilt.length,
  };
  return (Object.keys(counts) as (keyof typeof counts)[])
    .map((code) => ({ code, count: counts[code], message: MESSAGES[code] }))
    .filter(({ count }) => count > 0);
}
