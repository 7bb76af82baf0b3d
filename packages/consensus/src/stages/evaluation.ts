import { InputError, type ProblemOutcome } from "@tallyproof/core";
import { checkKind, checkObject } from "@tallyproof/core/internal";
import { checkNames, checkObjects } from "../arguments.js";

/** What one validator has found so far. A problem with no outcome has not been run yet. */
export interface ValidatorOutcomes {
  readonly validator: string;
  readonly outcomes: readonly ProblemOutcome[];
}

/** Where one validator stands. Each list of problems is in the order of the problem set. */
export interface EvaluationSummary {
  readonly validator: string;
  /** `running` while a problem has no outcome; else `faulted` while one has only our faults. */
  readonly status: "running" | "faulted" | "complete";
  readonly solved: readonly string[];
  /** Failed tests and the submission's own faults. */
  readonly unsolved: readonly string[];
  /** Not run yet, or run only into faults of the infrastructure. */
  readonly open: readonly string[];
  /** Solved so far, over all problems. */
  readonly score: number;
  /** The score if every open problem were solved. */
  readonly upperBound: number;
}

/** Whether an outcome says nothing about the submission, so that its problem must be run again. */
export function isVoid(outcome: ProblemOutcome): boolean {
  return outcome.fault?.owner === "infrastructure";
}

/** Refuses an empty list of names, and one that holds a name twice. */
export function checkDistinct(field: string, names: readonly string[]): void {
  if (checkNames(field, names).length === 0) {
    throw new InputError("EMPTY_LIST", `${field} is empty. Pass at least one.`);
  }
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) {
      const problem = `holds ${JSON.stringify(name)} twice`;
      throw new InputError("DUPLICATE_ID", `${field} ${problem}. List each once.`);
    }
    seen.add(name);
  }
}

/** Checks an evaluation from a caller. */
export function readEvaluation(given: ValidatorOutcomes): ValidatorOutcomes {
  const { validator, outcomes: unread } = checkObject("evaluation", given);
  const outcomes = checkObjects("outcomes", unread);
  for (const { problemId, solved } of outcomes) {
    checkKind(
      `solved of problem ${checkKind("problemId", problemId, "text")}`,
      solved,
      "true or false",
    );
  }
  return { validator: checkKind("validator", validator, "text"), outcomes };
}

/**
 * Sums up one validator's outcomes. A retry's outcome replaces a fault of the infrastructure.
 *
 * @throws {@link InputError} `DIFFERENT_PROBLEMS` for an outcome outside `problemIds`, and
 *   `CONFLICTING_OUTCOMES` for a problem that is both solved and unsolved.
 */
export function summariseEvaluation(
  problemIds: readonly string[],
  given: ValidatorOutcomes,
): EvaluationSummary {
  const evaluation = readEvaluation(given);
  checkDistinct("problemIds", problemIds);
  const verdicts = verdictsOf(evaluation, new Set(problemIds));
  const solved = problemIds.filter((id) => verdicts.get(id) === true);
  const unsolved = problemIds.filter((id) => verdicts.get(id) === false);
  const open = problemIds.filter((id) => !verdicts.has(id));

  const tried = new Set(evaluation.outcomes.map((outcome) => outcome.problemId));
  const unfinished = tried.size < problemIds.length ? "running" : "faulted";
  return {
    validator: evaluation.validator,
    status: open.length === 0 ? "complete" : unfinished,
    solved,
    unsolved,
    open,
    score: solved.length / problemIds.length,
    upperBound: (problemIds.length - unsolved.length) / problemIds.length,
  };
}

function verdictsOf(
  { validator, outcomes }: ValidatorOutcomes,
  problemIds: ReadonlySet<string>,
): Map<string, boolean> {
  const verdicts = new Map<string, boolean>();
  for (const outcome of outcomes) {
    const { problemId } = outcome;
    if (!problemIds.has(problemId)) {
      throw new InputError(
        "DIFFERENT_PROBLEMS",
        `Validator ${validator} ran ${JSON.stringify(problemId)}, which is not in the problem set. Give every validator the same problems.`,
      );
    }
    if (isVoid(outcome)) continue;
    const solved = outcome.solved && outcome.fault === undefined;
    if (verdicts.get(problemId) === !solved) {
      throw new InputError(
        "CONFLICTING_OUTCOMES",
        `Validator ${validator} has ${JSON.stringify(problemId)} both solved and unsolved. Keep one outcome.`,
      );
    }
    verdicts.set(problemId, solved);
  }
  return verdicts;
}
