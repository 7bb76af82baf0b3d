import { InputError, type Json } from "@tallyproof/core";
import type { ChallengeDeclaration, PolicyStage } from "../records/policy.js";
import type { RunResult } from "../records/signed.js";

/** The content of each asset that a policy pins, by name. */
export type Assets = Readonly<Record<string, Json>>;

/** What a run was asked to do. */
export interface RunSpec {
  readonly stage: PolicyStage;
  readonly seed: string;
  readonly assets?: Assets | undefined;
}

/** The pure half of a challenge: all that an auditor needs of it. */
export interface ChallengeRules {
  /** A name and a version, such as `harness@1`. Change the version whenever grading changes. */
  readonly id: string;
  /** Whether a run's evidence is published. Default `public`. */
  readonly evidence?: ChallengeDeclaration["evidence"];
  /**
   * Derives a run's result from its evidence, with the same bits on every machine. The validator
   * signs what this returns, and the audit calls it again.
   *
   * @throws `InputError` for evidence that does not fit the run, with the code
   *   {@link RULES_NOT_AT_HAND} if it takes rules that this release or its plug-ins lack.
   */
  readonly grade: (run: RunSpec, evidence: Json) => RunResult;
  /** Whether a run can leave so many bytes of evidence. The keeper stores no more. Default: it can. */
  readonly canFill?: (run: RunSpec, bytes: number) => boolean;
  /** The share of problems that every validator solved. Without it, the median stands. */
  readonly allSolved?: (run: RunSpec, evidence: readonly Json[]) => number;
}

/** The error code with which a challenge says that it cannot judge a run, one way or the other. */
export const RULES_NOT_AT_HAND = "RULES_NOT_AT_HAND";

/** The challenges and plug-ins with which one can grade. */
export interface RulesAtHand<Rules extends ChallengeRules = ChallengeRules> {
  readonly challenges: readonly Rules[];
  /** The SHA-256 of each plug-in file that was loaded. */
  readonly pluginHashes?: readonly string[];
}

/** What a policy says of this challenge. */
export function declareChallenge(
  rules: ChallengeRules,
  pluginHashes: readonly string[] = [],
): ChallengeDeclaration {
  return {
    id: rules.id,
    evidence: rules.evidence ?? "public",
    consensus: rules.allSolved ? "all-solved" : "median",
    plugins: pluginHashes.toSorted(),
  };
}

/**
 * The challenge that a policy names. A ledger never causes code to be loaded, so the caller must
 * have brought it, with the very plug-in files whose hashes the policy holds.
 *
 * @throws {@link InputError} with the code {@link RULES_NOT_AT_HAND}.
 */
export function findChallenge<Rules extends ChallengeRules>(
  declared: ChallengeDeclaration,
  { challenges, pluginHashes = [] }: RulesAtHand<Rules>,
): Rules {
  const missing = declared.plugins.find((hash) => !pluginHashes.includes(hash));
  const found = challenges.find((rules) => {
    const { id, evidence, consensus } = declareChallenge(rules);
    const isSealed = Object.values(declared.assets ?? {}).some(({ sealedUntil }) => sealedUntil);
    const sameEvidence = isSealed || evidence === declared.evidence;
    return id === declared.id && sameEvidence && consensus === declared.consensus;
  });
  if (found && missing === undefined) return found;
  const needed =
    missing === undefined
      ? "a release or plug-in that has it"
      : `the plug-in file whose SHA-256 is ${missing}`;
  throw new InputError(RULES_NOT_AT_HAND, `The challenge ${declared.id} needs ${needed}.`);
}
