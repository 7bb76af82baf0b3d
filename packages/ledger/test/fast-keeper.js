// Keeps a ledger by its rules alone, with no signatures, hashes or stored objects, so that a
// simulation can play years of rounds.
import { formatTime, sha256 } from "@tallyproof/core";
import { HOUR } from "@tallyproof/core/internal";
import { openDuties } from "../src/decisions/duties.js";
import { nextStep } from "../src/decisions/next-step.js";
import { submissionId } from "../src/records/signed.js";
import { applyRecord } from "../src/state/replay.js";
import { emptyLedger, openRound } from "../src/state/state.js";

const TRUST = { trustSignatures: ["amendment", "submission", "score"] };
const SUBNET = { name: "simulated", netuid: 1 };
const PASSED = { verdict: "passed", reason: "below-threshold", logged: [] };
const BUILT = { status: "built", imageDigest: "image", fingerprint: "print" };
export const VALIDATORS = ["v1", "v2", "v3", "v4"];

export function fastKeeper(incentive) {
  const state = emptyLedger();
  let time = Date.UTC(2026, 0, 1) * 1000;
  const add = (body) =>
    applyRecord(
      state,
      { ...body, index: state.length + 1, time: formatTime(++time), hash: "" },
      TRUST,
    );
  const amend = (amendment) => add({ type: "amendment", amendment });
  const block = (number) => ({
    number,
    hash: `0x${sha256(`${number}`)}`,
    time: formatTime(time + 1),
  });

  function recordFor(step) {
    const submission = step.submission?.id;
    if (step.kind === "build") return { type: "build", submission, outcome: BUILT };
    if (step.kind === "seed") return { type: "seed", block: block(step.blockNumber) };
    if (step.kind === "record") return step.body;
    return { type: "comparison", submission, stage: step.stage, finding: PASSED };
  }

  return {
    amend,
    adopt(version) {
      const challenge = { id: "stated@1", evidence: "public", consensus: "median", plugins: [] };
      const stages = [
        { name: "final", role: "final", validators: 3, seed: "round", terms: { version } },
      ];
      const originality = { algorithmVersion: 1, kit: null, background: null };
      const rest = { validators: VALIDATORS, deadlineHours: 24, seedBlockDelay: 5, roundRules: 2 };
      amend({
        action: "policy",
        policy: { subnet: SUBNET, challenge, stages, originality, incentive, ...rest },
      });
    },
    submit(hotkey) {
      const claim = { subnet: SUBNET, hotkey, name: "entry", sourceHash: `${state.length}` };
      add({ type: "submission", claim });
      return submissionId(claim);
    },
    /** Plays one round, in which `run` gives each duty's result, and returns its weights record. */
    round(neurons, run) {
      time += HOUR;
      const chain = { block: block(Math.floor(time / 12e6)), neurons };
      add({ type: "round", round: state.rounds.length + 1, chain });
      for (let round = openRound(state); round; round = openRound(state)) {
        const step = nextStep(state, round, time + 1);
        if (step.kind !== "wait") add(recordFor(step));
        for (const { claim } of step.kind === "wait" ? openDuties(state) : []) {
          const { refuted, ...result } = run(claim);
          add({
            type: "score",
            claim: { ...claim, imageDigest: "image", evidenceHash: "", result },
            refuted,
          });
        }
      }
      return state.rounds.at(-1).closed.record;
    },
  };
}
