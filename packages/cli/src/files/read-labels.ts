import { decodeText, InputError, parseJsonLines } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { parseLabelledAnswers } from "@tallyproof/ditto/internal";
import { type Label, parseLabels } from "@tallyproof/study";
import { readInput } from "./read-input.js";

/** Whether a labelled answer has Ditto's field names. */
export function isDittosLabel(line: unknown): boolean {
  const labelled = isRecord(line) ? line.case : undefined;
  return isRecord(labelled) && ("expected_answer" in labelled || "answer_kind" in labelled);
}

/** Reads labelled answers with our field names or with Ditto's, as the first line shows. */
export async function readLabels(path: string): Promise<Label[]> {
  const text = decodeText(await readInput(path), { source: path });
  if (/^\s*(\[|\{\s*[\r\n])/.test(text)) {
    const problem = "is not JSON Lines. Put each answer on one line, with no brackets around them";
    throw new InputError("INVALID_JSON", `${path} ${problem}.`);
  }
  const [first] = parseJsonLines(text, path);
  if (!first) throw new InputError("EMPTY_INPUT", `${path} is empty. Put one answer on each line.`);
  return isDittosLabel(first.value) ? parseLabelledAnswers(text, path) : parseLabels(text, path);
}
