import { randomBytes } from "node:crypto";
import {
  type Fault,
  hashJson,
  InfrastructureError,
  InputError,
  sha256,
  type SourceFile,
} from "@tallyproof/core";
import {
  type BundledScore,
  bundleFormat,
  bundleOf,
  type ChainSnapshot,
  type Duty,
  type RecordedEvaluation,
  type ObjectReader,
  type RecordBody,
  type RulesAtHand,
  scoreMessage,
  type RecordedSubmission,
} from "@tallyproof/ledger";
import {
  decodeEvidence,
  eitherOf,
  encodeEvidence,
  findChallenge,
  loadAssets,
  shortId,
} from "@tallyproof/ledger/internal";
import type { BuildResult, Sandbox } from "@tallyproof/sandbox";
import type { Challenge } from "./challenges/challenge.js";
import { modelServer, type Upstream } from "./challenges/frozen-model.js";
import { withFrozenModel } from "./challenges/lend-model.js";
import type { Signer } from "./signer.js";
import { readSource } from "./store/sources.js";
import { objectsOn, type Shelf, shelfUnder } from "./store/store.js";

/** What is happening, for a log or a progress line. */
export type RoundEvent =
  | { readonly type: "opened"; readonly round: number; readonly chain: ChainSnapshot }
  /** `afterSeed`: it is built again when its seed is public, so the build must not reach that. */
  | { readonly type: "build"; readonly submission: RecordedSubmission; readonly afterSeed: boolean }
  | (Omit<RecordBody<"reassignment">, "submission"> & { readonly submission: RecordedSubmission })
  | { readonly type: "run"; readonly duty: Duty; readonly score: number }
  | { readonly type: "fault"; readonly submission: RecordedSubmission; readonly error: unknown };

/** What it takes to run submissions. */
export interface WorkOptions extends RulesAtHand<Challenge> {
  readonly sandbox: Sandbox;
  /** Serves the frozen model to a challenge of your own. */
  readonly upstream?: Upstream | undefined;
  /** Runs at once. Default 1, since a busy machine makes a slow submission time out. */
  readonly concurrency?: number;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: RoundEvent) => void;
  /** Hears when the keeper seals a round again, or sets the ledger's time back. */
  readonly onTimeMended?: (record: RecordBody<"reseal" | "clock">) => void;
}

/** Builds each submission once, and runs and signs duties. */
export interface Workbench {
  /** @throws `InfrastructureError` `MISSING_SOURCE` */
  files(submission: RecordedSubmission): Promise<readonly SourceFile[]>;
  build(evaluation: RecordedEvaluation): Promise<BuildResult>;
  perform(duty: Duty, validator: Signer): Promise<BundledScore>;
  /** Removes the images that it built. */
  close(): Promise<void>;
}

export function openWorkbench(
  shelf: Shelf,
  options: WorkOptions,
  readPublic?: ObjectReader,
): Workbench {
  const serveModel = modelServer(options.upstream);
  const { sandbox, signal } = options;
  const builds = new Map<RecordedEvaluation, Promise<BuildResult>>();

  async function files({ id, sourceHash }: RecordedSubmission): Promise<readonly SourceFile[]> {
    const found = await readSource(shelf, sourceHash);
    if (found) return found;
    const problem = `The source of submission ${shortId(id)} is not at hand`;
    throw new InfrastructureError("MISSING_SOURCE", `${problem}. Put it and its ticket back.`);
  }

  async function buildOnce({ submission, round }: RecordedEvaluation): Promise<BuildResult> {
    const challenge = findChallenge(round.policy.challenge, options);
    const source = await files(submission);
    options.onEvent?.({ type: "build", submission, afterSeed: round.seedBlock !== undefined });
    try {
      return await (challenge.build?.(source, sandbox, signal) ??
        sandbox.build(source, { signal }));
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { ok: false, fault: invalid(error), log: "" };
    }
  }

  function build(evaluation: RecordedEvaluation): Promise<BuildResult> {
    const result = builds.get(evaluation) ?? buildOnce(evaluation);
    builds.set(evaluation, result);
    return result;
  }

  async function perform(duty: Duty, validator: Signer): Promise<BundledScore> {
    const { evaluation, submission, stage } = duty;
    const declared = evaluation.round.policy.challenge;
    const challenge = findChallenge(declared, options);
    const built = await build(evaluation);
    if (!built.ok) {
      const problem = `Submission ${shortId(submission.id)} built for the keeper, but not here`;
      throw new InfrastructureError("REBUILD_FAILED", `${problem}: ${built.fault.message}`);
    }
    const assets = await loadAssets(declared, eitherOf(objectsOn(shelf), readPublic));
    const run = { stage, seed: duty.claim.seed, assets };
    const journal = shelfUnder(shelf, `journal/${hashJson(duty.claim)}`);
    const job = {
      ...run,
      files: await files(submission),
      image: built.image,
      sandbox,
      journal,
      signal,
    };
    const evidence = encodeEvidence(
      declared,
      await withFrozenModel(job, serveModel, (startModel) => challenge.run({ ...job, startModel })),
      randomBytes(32).toString("hex"),
    );
    signal?.throwIfAborted();

    // Graded from the stored text, exactly as an auditor will.
    const result = challenge.grade(run, decodeEvidence(declared, evidence));
    const claim = {
      ...duty.claim,
      imageDigest: built.image.digest,
      evidenceHash: sha256(evidence),
      result,
    };
    const score = { claim, signature: await validator.sign(scoreMessage(claim)), evidence };
    // A score that no ledger would take must not be kept as this validator's word.
    bundleFormat.validate(bundleOf([score]), `What ${challenge.id} graded`);
    return score;
  }

  async function close(): Promise<void> {
    const removals = [...builds.values()].map(async (pending) => {
      const built = await pending;
      if (built.ok) await built.image.remove();
    });
    // What cannot be removed now goes when the sandbox is closed.
    await Promise.allSettled(removals);
  }

  return { files, build, perform, close };
}

/** By name too, since a plug-in may bring its own copy of the class. */
function isInputError(error: unknown): error is InputError {
  return error instanceof InputError || (error instanceof Error && error.name === "InputError");
}

/** A submission that fails validation. */
export function invalid({ message }: InputError): Fault {
  return { owner: "submission", code: "invalid", message };
}
