import {
  type AnswerKey,
  type HarnessResponse,
  InputError,
  parseJson,
  validate,
} from "@tallyproof/core";
import { answerKeySchema, isRecord } from "@tallyproof/core/internal";
import { type GoldAnswer, inferKey } from "@tallyproof/grader";
import * as z from "zod";
import type { AnswerColumn } from "./columns.js";

/** One row's values, with the blank ones left out. */
export type Cells = Readonly<Partial<Record<AnswerColumn, unknown>>>;

/** What pandas and spreadsheets write where a value is missing. */
const NO_VALUE = /^(?:NaN|nan|#N\/A|#NAME\?|#(?:DIV\/0|NULL|NUM|REF|VALUE)!)$/;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

/** A cell of a spreadsheet holds a list as JSON or Python writes it: `['Oslo', "Bern"]`. */
function listed(cell: unknown): unknown {
  if (typeof cell !== "string" || !/^\[\s*["'].*\]$/s.test(cell)) return cell;
  if (!/^\[[\s,]*\]$/.test(cell.replace(QUOTED, ""))) return cell;
  const unescaped = (_: string, code: string): string =>
    code.length > 1
      ? String.fromCharCode(Number.parseInt(code.slice(1), 16))
      : code === "n"
        ? "\n"
        : code;
  return cell
    .match(QUOTED)
    ?.map((text) => text.slice(1, -1).replace(/\\(u[\da-f]{4}|.)/gi, unescaped));
}

/** Numbers and booleans as text, wherever they are in a list. */
function worded(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(worded);
  return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
}

/** A key as people write it: `expected` may be a number or a list, and an item a bare string. */
function typedKey(given: Readonly<Record<string, unknown>>, question: string): AnswerKey {
  const key = Object.fromEntries(
    Object.entries(given).flatMap(([name, value]) =>
      (value ?? null) === null ? [] : [[name, name === "params" ? value : worded(value)]],
    ),
  ) as Record<string, unknown>;
  if (key.kind === undefined) {
    const { expected, accept = [], options } = key;
    const inferred = inferKey([expected, accept].flat() as GoldAnswer, question);
    Object.assign(key, options === undefined ? inferred : { kind: "multiple-choice" });
  } else if (Array.isArray(key.expected)) {
    const [first, ...others] = key.expected as unknown[];
    const isList = key.kind === "list" || key.kind === "ordered-list";
    Object.assign(
      key,
      isList
        ? { items: key.expected, expected: key.expected.join(", ") }
        : { expected: first, accept: others.concat(key.accept ?? []) },
    );
  }
  if (key.accept !== undefined) key.accept = [key.accept].flat();
  if (Array.isArray(key.items))
    key.items = key.items.map((item: unknown) => (isRecord(item) ? item : { value: item }));
  return validate(answerKeySchema(), { expected: "", ...key }, "The key");
}

/**
 * A row's typed key, or else the one that its gold answer calls for.
 *
 * @throws {@link InputError} saying what is wrong with it.
 */
export function keyIn(cells: Cells, question: string): AnswerKey {
  const { key = cells.expected, kind } = cells;
  const isJson = typeof cells.key === "string" && cells.key.startsWith("{");
  const given = isJson ? parseJson(key as string, "The key") : listed(key);
  if (isRecord(given)) return typedKey(given, question);
  if (given === undefined && kind === undefined) {
    throw new InputError("INVALID_ANSWER_KEY", "The row has no gold answer.");
  }
  if (typeof given === "string" && NO_VALUE.test(given)) {
    throw new InputError("INVALID_ANSWER_KEY", `The gold answer is ${given}, which marks a gap.`);
  }
  const [accept, options] = [listed(cells.accept), listed(cells.options)];
  return typedKey({ kind, expected: given, accept, options }, question);
}

/**
 * What the model said: text, a bare value, or a whole response.
 *
 * @throws {@link InputError} `INVALID_FIELD`
 */
export function responseIn({ answer = "" }: Cells): HarnessResponse {
  const given = worded(answer);
  if (typeof given === "string") return { text: given };
  const schema = z.object({
    text: z.string().nullish(),
    answer: z.string().nullish(),
    abstain: z.boolean().nullish(),
  });
  if (Array.isArray(given))
    return { text: validate(z.array(z.string()), given, "The answer").join(", ") };
  const { text, answer: value, abstain } = validate(schema, given, "The answer");
  return { text: text ?? "", answer: value ?? undefined, abstain: abstain ?? undefined };
}

/** Whether the row's label calls the answer right. Nothing if it says neither. */
export function labelIn({ label }: Cells): boolean | undefined {
  const text = worded(label);
  if (typeof text !== "string") return undefined;
  if (/^(?:true|1(?:[.,]0+)?|y|yes|correct|right|pass)$/i.test(text.trim())) return true;
  return /^(?:false|0(?:[.,]0+)?|n|no|incorrect|wrong|fail)$/i.test(text.trim())
    ? false
    : undefined;
}
