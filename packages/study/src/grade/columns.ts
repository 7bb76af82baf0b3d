import { InputError } from "@tallyproof/core";

/** What a column of a file of answers can hold. */
export type AnswerColumn =
  "id" | "question" | "answer" | "expected" | "key" | "kind" | "accept" | "options" | "label";

/** The heading of each column that a file has. */
export type AnswerColumns = Readonly<Partial<Record<AnswerColumn, string>>>;

// Every spelling is in lower case, with only its letters. The likeliest comes first.
const SPELLINGS: Readonly<Record<AnswerColumn, string>> = {
  id: "id questionid qid caseid exampleid uid",
  question: "question casequestion questiontext query prompt input q",
  key: "key casekey answerkey",
  expected: `expected expectedanswer expectedoutput gold goldanswer goldanswers goldenanswer
    goldenanswers reference references referenceanswer groundtruth correctanswer target targets
    ideal truth solution answerstext answers`,
  answer: `prediction predictedanswer predicted pred hypothesis response modelanswer modelresponse
    modeloutput generatedanswer generation completion output actualoutput actual candidate reply`,
  kind: "kind answerkind",
  accept: "accept aliases alternatives",
  options: "options choices",
  label: "correct iscorrect label humanlabel human judgement judgment autoevallabellabel",
};

const COLUMNS = /* @__PURE__ */ Object.keys(SPELLINGS) as AnswerColumn[];

const lettersOf = (heading: string): string =>
  heading.toLowerCase().replace(/\([^()]*\)|[^a-z]/g, "");

/** The columns that headings stand for, after those that the caller has `named`. */
export function answerColumns(
  headings: readonly string[],
  named: AnswerColumns = {},
): AnswerColumns {
  const free = headings.filter((heading) => !Object.values(named).includes(heading));
  const spelled = (spellings: string): string | undefined =>
    spellings
      .split(/\s+/)
      .map((spelling) => free.find((heading) => lettersOf(heading) === spelling))
      .find((heading) => heading !== undefined);
  const found: Partial<Record<AnswerColumn, string>> = {};
  for (const column of COLUMNS) {
    const heading = named[column] ?? spelled(SPELLINGS[column]);
    if (heading !== undefined) found[column] = heading;
  }
  // "Answer" is the model's, unless nothing else could be the gold one.
  const plain = spelled("answer");
  const hasGold = (found.expected ?? found.key) !== undefined;
  if (plain === undefined) return found;
  if (!hasGold && found.answer !== undefined) return { ...found, expected: plain };
  return { ...found, answer: named.answer ?? plain };
}

/**
 * As {@link answerColumns}, for headings that must be enough to grade by.
 *
 * @throws {@link InputError} `MISSING_COLUMN`, listing the headings, or `INVALID_ARGUMENT`.
 */
export function requireColumns(
  headings: readonly string[],
  named: AnswerColumns,
  source: string,
): AnswerColumns {
  const listed = `Its columns are: ${headings.slice(0, 30).join(", ").slice(0, 500)}`;
  for (const [column, heading] of Object.entries(named)) {
    if (!COLUMNS.some((known) => known === column)) {
      const message = `${JSON.stringify(column)} is no column to name. Choose from ${COLUMNS.join(", ")}.`;
      throw new InputError("INVALID_ARGUMENT", message);
    }
    if (headings.includes(heading)) continue;
    throw new InputError(
      "MISSING_COLUMN",
      `${source} has no column ${JSON.stringify(heading)}. ${listed}.`,
    );
  }
  const found = answerColumns(headings, named);
  const missing =
    found.answer === undefined
      ? "answer"
      : (found.expected ?? found.key) === undefined
        ? "expected"
        : undefined;
  if (missing === undefined) return found;
  const mend = `Rename one, or say which it is, as in --column ${missing}=HEADING`;
  throw new InputError(
    "MISSING_COLUMN",
    `${source} has no column for "${missing}". ${listed}. ${mend}.`,
  );
}
