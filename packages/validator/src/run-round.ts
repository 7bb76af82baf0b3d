import { InputError } from "@tallyproof/core";
import {
  type Duty,
  latestPolicy,
  type LedgerState,
  nextStep,
  openDuties,
  openRound,
  type RecordBody,
  type Round,
  type Step,
  type RecordedSubmission,
} from "@tallyproof/ledger";
import {
  agreedConsensus,
  canSetClockBack,
  createOriginalityJudge,
  findChallenge,
  isOverdue,
  needsNewerBlock,
  type OriginalityJudge,
  overdueReassignment,
  recordOfBlock,
  sealRecord,
} from "@tallyproof/ledger/internal";
import type { Chain } from "./chain.js";
import { recordScore } from "./import-scores.js";
import type { Keeper } from "./keeper.js";
import { fingerprintAgain, type Preparing, validateAndBuild } from "./prepare.js";
import type { Signer } from "./signer.js";
import { objectsIn, objectsOn } from "./store/store.js";
import { workThrough } from "./work-through.js";
import { openWorkbench, type WorkOptions } from "./workbench.js";

/** Options of {@link runRound}. */
export interface RoundOptions extends WorkOptions {
  readonly chain: Chain;
  /** The validators whose keys are here. The others send bundles. Default: none. */
  readonly validators?: readonly Signer[];
}

/** How far a round got. Unless it is closed, run it again once what it awaits is there. */
export type RoundOutcome = { readonly round: number } & (
  | { readonly status: "closed" }
  | { readonly status: "awaiting-block"; readonly blockNumber: number }
  | { readonly status: "awaiting-validators"; readonly duties: readonly Duty[] }
);

interface Running extends Preparing {
  readonly options: RoundOptions;
  /** The submissions on which our side has failed in this call, each with its error. */
  readonly faults: Map<RecordedSubmission, unknown>;
}

/** A judge indexes every fingerprint, which a keeper that lives on need not do each round. */
const judges = new WeakMap<Keeper, OriginalityJudge>();

/**
 * Carries the open round, or else a new one, as far as it can go. The ledger is its only memory,
 * so after a kill at any point it resumes, with nothing lost or scored twice.
 *
 * @throws `InputError` `MIXED_CHAINS` if a practice ledger meets a real chain, or the reverse.
 * @throws `LedgerError` `IMPLAUSIBLE_TIME` if the clock and the chain disagree.
 * @throws `InfrastructureError` if our side fails. What was done so far stays done.
 */
export async function runRound(keeper: Keeper, options: RoundOptions): Promise<RoundOutcome> {
  const { state, store } = keeper;
  // An abandoned round grades nothing more, and may have been abandoned for a lost plug-in.
  if (openRound(state)?.abandoned === undefined)
    findChallenge(latestPolicy(state).challenge, options);
  checkSameChain(state, options.chain);
  await correctClock(keeper, options);
  if (!openRound(state)) {
    const chain = await options.chain.snapshot(state);
    const round = state.rounds.length + 1;
    await keeper.append({ type: "round", round, chain });
    options.onEvent?.({ type: "opened", round, chain });
  }
  const workbench = openWorkbench(store.private, options, objectsOn(store.public));
  const judge = judges.get(keeper) ?? createOriginalityJudge(state, objectsOn(store.public));
  judges.set(keeper, judge);
  try {
    return await advance({ keeper, judge, workbench, options, faults: new Map() });
  } finally {
    await workbench.close();
  }
}

/** Scores outlive their round, so those from foreseeable seeds must never meet real payouts. */
function checkSameChain(state: LedgerState, { practice = false }: Chain): void {
  const refusal = (problem: string): InputError => new InputError("MIXED_CHAINS", `${problem}.`);
  if (!practice && state.rounds[0]?.chain.practice) {
    throw refusal("The ledger is for practice, and this chain is real. Begin a new ledger");
  }
  // The ledger refuses a practice round after a real one, but cannot tell a made-up seed block.
  const round = openRound(state);
  if (practice && round && !round.chain.practice) {
    throw refusal(`Round ${round.number} is on a real chain, and this one is for practice`);
  }
}

async function advance(running: Running): Promise<RoundOutcome> {
  const { keeper, options, faults } = running;
  const { state } = keeper;
  for (let round = openRound(state); round; round = openRound(state)) {
    options.signal?.throwIfAborted();
    const time = keeper.now();
    const step = nextStep(state, round, time);
    if (step.kind === "record") {
      const isStale = step.body.type === "seal" && needsNewerBlock(round, time);
      const block = isStale ? (await options.chain.snapshot(state)).block : undefined;
      await decide(running, block ? sealRecord(round, time, block) : step.body, time);
    } else if (step.kind === "seed") {
      const { blockNumber } = step;
      const body = await seedOrReseal(running, round, blockNumber);
      if (!body) return { round: round.number, status: "awaiting-block", blockNumber };
      await keeper.append(body);
      if (body.type === "reseal") options.onTimeMended?.(body);
    } else if (step.kind !== "wait") {
      await keeper.append(await recordFor(step, running));
    } else if (!(await runOwnDuties(running)) && !(await replaceOverdue(running))) {
      const duties = openDuties(state);
      const held = duties.find(({ submission }) => faults.has(submission));
      if (held) throw faults.get(held.submission);
      return { round: round.number, status: "awaiting-validators", duties };
    }
  }
  return { round: state.rounds.length, status: "closed" };
}

/** A wrong clock's times would outlast it, since no record may be dated before the last. */
async function correctClock(keeper: Keeper, { chain, onTimeMended }: RoundOptions): Promise<void> {
  const time = keeper.clock?.();
  if (time === undefined || chain.practice || !canSetClockBack(keeper.state, time)) return;
  const body = { type: "clock", block: (await chain.snapshot(keeper.state)).block } as const;
  await keeper.append(body, time);
  onTimeMended?.(body);
}

/** Once the awaited block is overdue, the chain's newest may show that it is the wrong one. */
async function seedOrReseal(
  { keeper, options: { chain } }: Running,
  round: Round,
  blockNumber: number,
): Promise<RecordBody<"seed" | "reseal"> | undefined> {
  const awaited = await chain.block(blockNumber, keeper.state);
  // The ledger refuses a block of another number, and says why.
  if (awaited) return recordOfBlock(round, awaited) ?? { type: "seed", block: awaited };
  if (!round.policy.roundRules || !round.seal || !isOverdue(round, round.seal, keeper.now()))
    return undefined;
  return recordOfBlock(round, (await chain.snapshot(keeper.state)).block);
}

async function recordFor(
  step: Exclude<Step, { kind: "record" | "seed" | "wait" }>,
  running: Running,
): Promise<RecordBody> {
  const { keeper, judge, options } = running;
  switch (step.kind) {
    case "build": {
      const outcome = await validateAndBuild(running, step.evaluation);
      return { type: "build", submission: step.submission.id, outcome };
    }
    case "fingerprint": {
      const fingerprint = await fingerprintAgain(running, step.submission);
      return { type: "fingerprint", submission: step.submission.id, fingerprint };
    }
    case "compare": {
      const { submission, stage } = step;
      const finding = await judge.decide(submission, stage);
      return { type: "comparison", submission: submission.id, stage, finding };
    }
    case "agree": {
      return agreedConsensus(step, objectsIn(keeper.store), options);
    }
  }
}

/** Does the duties of the validators whose keys are here. False if there were none. */
async function runOwnDuties({ keeper, workbench, options, faults }: Running): Promise<boolean> {
  const signers = new Map(options.validators?.map((signer) => [signer.address, signer]));
  const own = openDuties(keeper.state).flatMap((duty) => {
    const signer = signers.get(duty.claim.validator);
    return signer && !faults.has(duty.submission) ? [{ duty, signer }] : [];
  });
  await workThrough(own, faults, options, async ({ duty, signer }) => {
    const score = await workbench.perform(duty, signer);
    await recordScore(keeper, score, options);
    return score.claim.result.score;
  });
  return own.length > 0;
}

async function replaceOverdue(running: Running): Promise<boolean> {
  const time = running.keeper.now();
  const reassignment = overdueReassignment(running.keeper.state, time);
  if (reassignment) await decide(running, reassignment, time);
  return reassignment !== undefined;
}

async function decide({ keeper, options }: Running, body: RecordBody, time: number): Promise<void> {
  await keeper.append(body, time);
  if (body.type !== "reassignment") return;
  const submission = keeper.state.submissions.get(body.submission);
  if (submission) options.onEvent?.({ ...body, submission });
}
