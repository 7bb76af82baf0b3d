import { defaultRulesetV2, type Ruleset, rulesetHash } from "@tallyproof/composite";
import { type AnswerKey, InputError, mean, round6 } from "@tallyproof/core";
import { checkKind, checkOptions, isRecord } from "@tallyproof/core/internal";
import { gradeMemoryCase, type MemoryRules, type Span, whyUngradable } from "@tallyproof/grader";
import { type Tally, tallyOf } from "../agreement.js";
import { type Interval, shareInterval } from "../statistics/interval.js";
import { ambiguityOf, hasDecimalComma } from "./ambiguity.js";
import { type Cells, keyIn, labelIn, responseIn } from "./cells.js";
import { type AnswerColumns, requireColumns } from "./columns.js";

/** Options of {@link gradeRows}. */
export interface GradeRowsOptions {
  /** Default `default@2`. */
  readonly ruleset?: Ruleset;
  /** Headings for the columns whose names are not common ones. `a.b` is the field `b` of `a`. */
  readonly columns?: AnswerColumns;
  /** What to call the rows in an error, such as their file's name. */
  readonly source?: string;
}

/** The outcome of one row. */
export interface RowVerdict {
  /** The row's own, or else its number, from 1. */
  readonly id: string | number;
  readonly score: number;
  readonly correct: boolean;
  /** `invalid-key` or `invalid-answer` if the row could not be graded. */
  readonly reason: string;
  readonly explanation: string;
  /** The rule that decided. Absent if the row could not be graded. */
  readonly rule?: string;
  readonly span?: Span;
  /** The kind of the key, as given or as inferred. */
  readonly kind?: string;
  /** Why the verdict is not to be trusted, such as a gold answer that is prose. */
  readonly caution?: string;
  /** What the row's own label says. */
  readonly label?: boolean;
}

/** A file of answers, graded. */
export interface GradedRows {
  readonly ruleset: { readonly id: string; readonly hash: string };
  /** The heading that each column was read from. */
  readonly columns: AnswerColumns;
  readonly total: number;
  /** How many rows could be graded. The others count in neither `accuracy` nor `meanScore`. */
  readonly graded: number;
  readonly correct: number;
  /** The share that is correct, with Wilson's 95% interval. Null if no row could be graded. */
  readonly accuracy: Interval | null;
  /** Counts partial credit too. */
  readonly meanScore: number | null;
  /** Over every row that has a label. Null if none has. */
  readonly agreement:
    (Tally & { readonly labelledRight: number; readonly labelledWrong: number }) | null;
  /** In the order of the rows. */
  readonly verdicts: readonly RowVerdict[];
}

/** A row's fields, and those of the objects in it as `case.question`. */
function fieldsOf(row: Readonly<Record<string, unknown>>): Map<string, unknown> {
  const fields = new Map<string, unknown>();
  for (const [name, value] of Object.entries(row)) {
    fields.set(name, value);
    if (!isRecord(value)) continue;
    for (const [inner, member] of Object.entries(value)) fields.set(`${name}.${inner}`, member);
  }
  return fields;
}

function cellsOf(fields: ReadonlyMap<string, unknown>, columns: AnswerColumns): Cells {
  const cells = Object.entries(columns).map(
    ([column, heading]) => [column, fields.get(heading)] as const,
  );
  return Object.fromEntries(cells.filter(([, value]) => (value ?? "") !== ""));
}

/** Older rules lack some kinds that can be inferred, and read such a key as a plain value. */
function knownTo({ kinds }: MemoryRules, key: AnswerKey, cells: Cells): AnswerKey {
  const isInferred = cells.key === undefined && cells.kind === undefined;
  return isInferred && !kinds.some(({ name }) => name === key.kind)
    ? { ...key, kind: "value" }
    : key;
}

function gradeCells(
  cells: Cells,
  rules: MemoryRules,
  decimalCommas: boolean,
): Omit<RowVerdict, "id"> {
  let reason = "invalid-answer";
  try {
    const response = responseIn(cells);
    reason = "invalid-key";
    const question = typeof cells.question === "string" ? cells.question : "";
    const key = knownTo(rules, keyIn(cells, question), cells);
    const verdict = gradeMemoryCase({ question, key }, response, { rules });
    const caution =
      ambiguityOf(key, decimalCommas) ?? (verdict.correct ? undefined : whyUngradable(key));
    const { score, correct, rule, explanation, span } = verdict;
    return {
      score,
      correct,
      reason: verdict.reason,
      explanation,
      rule,
      ...(span && { span }),
      kind: key.kind,
      ...(caution && { caution }),
    };
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    return { score: 0, correct: false, reason, explanation: cause.message };
  }
}

function agreementOf(verdicts: readonly RowVerdict[]): GradedRows["agreement"] {
  const judged = verdicts.flatMap((verdict) =>
    verdict.label === undefined ? [] : { correct: verdict.label, verdict },
  );
  if (judged.length === 0) return null;
  const labelledRight = judged.filter(({ correct }) => correct).length;
  return { ...tallyOf(judged), labelledRight, labelledWrong: judged.length - labelledRight };
}

/**
 * Grades rows of a question, an answer and either a gold answer or a typed key, under their common
 * headings. A row that cannot be read gets a verdict that says why, and stops no other.
 *
 * @throws {@link InputError} `EMPTY_INPUT`, `MISSING_COLUMN` or `INVALID_ARGUMENT`.
 * @example
 * gradeRows([{ question: "How many?", expected: 25, answer: "Twenty-five." }]).correct; // 1
 */
export function gradeRows(rows: readonly unknown[], options?: GradeRowsOptions): GradedRows {
  const {
    ruleset = defaultRulesetV2,
    source = "The input",
    ...rest
  } = checkOptions("options", options);
  if (checkKind("rows", rows, "a list").length === 0) {
    throw new InputError("EMPTY_INPUT", `${source} has no rows to grade.`);
  }
  const table = rows.map((row, index) => {
    if (isRecord(row)) return fieldsOf(row);
    throw new InputError(
      "INVALID_FIELD",
      `${source}: row ${index + 1} is no object with named fields.`,
    );
  });
  const headings = [...new Set(table.flatMap((fields) => [...fields.keys()]))];
  const columns = requireColumns(headings, checkOptions("columns", rest.columns), source);
  const filled = table.map((fields) => cellsOf(fields, columns));
  const decimalCommas = filled.some(({ expected }) => hasDecimalComma(expected));
  const verdicts = filled.map((cells, index): RowVerdict => {
    const id = typeof cells.id === "string" || typeof cells.id === "number" ? cells.id : index + 1;
    const label = labelIn(cells);
    return {
      id,
      ...gradeCells(cells, ruleset.memory, decimalCommas),
      ...(label !== undefined && { label }),
    };
  });
  const graded = verdicts.filter(({ rule }) => rule !== undefined);
  const correct = graded.filter((verdict) => verdict.correct).length;
  return {
    ruleset: { id: ruleset.id, hash: rulesetHash(ruleset) },
    columns,
    total: verdicts.length,
    graded: graded.length,
    correct,
    accuracy: graded.length > 0 ? shareInterval(correct, graded.length) : null,
    meanScore: graded.length > 0 ? round6(mean(graded.map(({ score }) => score))) : null,
    agreement: agreementOf(verdicts),
    verdicts,
  };
}
