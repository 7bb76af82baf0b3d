import type { Json, SourceFile } from "@tallyproof/core";
import type { Gateway } from "@tallyproof/gateway";
import type { Assets, ChallengeRules, RunSpec, PolicyStage } from "@tallyproof/ledger";
import type { BuildResult, Sandbox, SandboxImage } from "@tallyproof/sandbox";
import type { OriginalityOptions } from "@tallyproof/similarity";
import type { Shelf } from "../store/store.js";

/** One validator's run of one submission. */
export interface RunJob extends RunSpec {
  readonly files: readonly SourceFile[];
  readonly image: SandboxImage;
  readonly sandbox: Sandbox;
  /** Private, and this run's own. What is written here is there again when the run resumes. */
  readonly journal: Shelf;
  /**
   * Serves the policy's frozen model to this run, if it has one. Let the submission reach the
   * gateway's `url`, and give it `environment()`. It is closed for you, and an outage gives no score.
   */
  readonly startModel?: (() => Promise<Gateway>) | undefined;
  readonly signal?: AbortSignal;
}

/**
 * A kind of task. The round does the rest: originality, seeds, assignment, signatures, consensus
 * and weights.
 */
export interface Challenge extends ChallengeRules {
  /** This challenge's changes to RedTeam's originality rules. A policy may change them again. */
  readonly originality?: OriginalityOptions;
  /**
   * Turns the `params` of a config into stages, whose `terms` hold all that `run` and `grade` need
   * beside the assets. Terms are public, so copy nothing into them from a sealed asset.
   *
   * @throws `InputError` for bad parameters.
   */
  plan(params: Json, assets?: Assets): readonly PolicyStage[] | Promise<readonly PolicyStage[]>;
  /**
   * Validates and builds a submission, before any seed exists. Default: `sandbox.build`.
   *
   * @throws `InputError` to fail the submission. Its message is published.
   */
  build?(
    files: readonly SourceFile[],
    sandbox: Sandbox,
    signal?: AbortSignal,
  ): Promise<BuildResult>;
  /**
   * Runs a submission and returns the evidence, as plain JSON, from which `grade` derives the
   * result. Whatever the submission does wrong belongs in the evidence. Throwing says that the
   * fault is ours, and gives no score.
   */
  run(job: RunJob): Promise<unknown>;
}
