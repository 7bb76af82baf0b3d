import {
  checkKind,
  checkNumber,
  checkObject,
  checkOptions,
  compareText,
  groupBy,
} from "@tallyproof/core/internal";
import {
  checkDistinct,
  type ValidatorOutcomes,
  type EvaluationSummary,
  readEvaluation,
  summariseEvaluation,
} from "./evaluation.js";

/** What {@link allValidatorsAgree} decides on. */
export interface AgreementInput {
  /** The one problem set that every validator runs. */
  readonly problemIds: readonly string[];
  /** The assigned validators. */
  readonly validators: readonly string[];
  readonly evaluations: readonly ValidatorOutcomes[];
}

/** Departures from the published rule. */
export interface AgreementRule {
  /** Score once this many validators are complete, leaving out the rest. Default: wait for all. */
  readonly quorum?: number;
  /**
   * Treat a validator's evaluations as separate tries: it has solved a problem if any complete one
   * did. By default they are parts of one evaluation, and must not contradict each other.
   */
  readonly bestOfRepeats?: boolean;
  /** Record no score in place of a score of 0. Default false. */
  readonly dropZero?: boolean;
}

/** What Ridges' code did in August 2026: it scores with a validator missing, and drops a zero. */
export const RIDGES_LIVE_AGREEMENT: AgreementRule = {
  quorum: 2,
  bestOfRepeats: true,
  dropZero: true,
};

/** The evidence behind an agreement. */
export interface AgreementTally {
  /** The validators that are complete. */
  readonly counted: readonly string[];
  /** Assigned validators that are missing, running or faulted. */
  readonly waitingFor: readonly string[];
  /** Validators whose evaluations were left out because they are not assigned. */
  readonly notAssigned: readonly string[];
  /** One for each assigned validator, by name. */
  readonly evaluations: readonly EvaluationSummary[];
  /** The best score that can still come out. */
  readonly upperBound: number;
}

/** What {@link allValidatorsAgree} returns. */
export type SolvedAgreement = AgreementTally &
  (
    | {
        readonly status: "final";
        /** Credited problems over all problems. */
        readonly score: number;
        /** Solved by every counted validator. */
        readonly credited: readonly string[];
        /** Solved by some of them only: a flaky agent, test or validator. */
        readonly disputed: readonly string[];
      }
    | { readonly status: "pending"; readonly reason: "validators-missing" }
    | { readonly status: "unrecorded"; readonly reason: "zero-score" }
  );

/**
 * Credits a problem only if every assigned validator solved it. A validator that is missing or
 * faulted makes the result pending, never lower.
 *
 * @throws {@link InputError} `DIFFERENT_PROBLEMS`, `CONFLICTING_OUTCOMES`, `DUPLICATE_ID` or
 *   `EMPTY_LIST`.
 */
export function allValidatorsAgree(
  input: AgreementInput,
  rule: AgreementRule = {},
): SolvedAgreement {
  const { problemIds, validators, evaluations: given } = checkObject("input", input);
  checkDistinct("validators", validators);
  const {
    quorum = validators.length,
    bestOfRepeats = false,
    dropZero = false,
  } = checkOptions("rule", rule);
  checkKind("bestOfRepeats", bestOfRepeats, "true or false");
  checkKind("dropZero", dropZero, "true or false");
  checkNumber("quorum", quorum, { min: 1, integer: true });

  const byValidator = groupBy(
    Array.from(checkKind("evaluations", given, "a list"), readEvaluation),
    (evaluation) => evaluation.validator,
  );
  const summarise = bestOfRepeats ? bestOfTries : joinParts;
  const evaluations = validators
    .toSorted(compareText)
    .map((validator) => summarise(problemIds, validator, byValidator.get(validator) ?? []));
  const complete = evaluations.filter(({ status }) => status === "complete");
  const counted = complete.map(({ validator }) => validator);
  const tally = {
    counted,
    waitingFor: validators.filter((validator) => !counted.includes(validator)).sort(),
    notAssigned: [...byValidator.keys()].filter((name) => !validators.includes(name)).sort(),
    evaluations,
  };

  if (complete.length < quorum) {
    // Under a smaller quorum an unfinished validator may be left out, and its misses with it.
    const lost = lostProblems(quorum < validators.length ? complete : evaluations);
    const upperBound = (problemIds.length - lost.size) / problemIds.length;
    return { status: "pending", reason: "validators-missing", ...tally, upperBound };
  }
  const lost = lostProblems(complete);
  const credited = problemIds.filter((id) => !lost.has(id));
  const score = credited.length / problemIds.length;
  if (dropZero && score === 0) {
    return { status: "unrecorded", reason: "zero-score", ...tally, upperBound: 0 };
  }
  const solvedBySome = new Set(complete.flatMap(({ solved }) => solved));
  const disputed = problemIds.filter((id) => lost.has(id) && solvedBySome.has(id));
  return { status: "final", score, credited, disputed, ...tally, upperBound: score };
}

function lostProblems(evaluations: readonly EvaluationSummary[]): Set<string> {
  return new Set(evaluations.flatMap(({ unsolved }) => unsolved));
}

function joinParts(
  problemIds: readonly string[],
  validator: string,
  parts: readonly ValidatorOutcomes[],
): EvaluationSummary {
  const outcomes = parts.flatMap((part) => part.outcomes);
  return summariseEvaluation(problemIds, { validator, outcomes });
}

function bestOfTries(
  problemIds: readonly string[],
  validator: string,
  tries: readonly ValidatorOutcomes[],
): EvaluationSummary {
  const complete = tries
    .map((evaluation) => summariseEvaluation(problemIds, evaluation))
    .filter(({ status }) => status === "complete");
  // An unfinished try is discarded whole.
  if (complete.length === 0) return joinParts(problemIds, validator, []);
  const everSolved = new Set(complete.flatMap(({ solved }) => solved));
  const solved = problemIds.filter((id) => everSolved.has(id));
  const unsolved = problemIds.filter((id) => !everSolved.has(id));
  const score = solved.length / problemIds.length;
  return { validator, status: "complete", solved, unsolved, open: [], score, upperBound: score };
}
