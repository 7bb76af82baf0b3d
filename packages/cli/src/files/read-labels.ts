import { decodeText, InputError, isRecord, parseJsonLines } from "@tallyproof/core";
import { parseLabelledAnswers } from "@tallyproof/ditto";
import { type Label, parseLabels } from "@tallyproof/study";
import { readInput } from "./read-input.js";

/** Reads labelled answers with our field names or with Ditto's, as the first line shows. */
export async function readLabels(path: string): Promise<Label[]> {
  const text = decodeText(await readInput(path), { source: path });
  if (/^\s*(\[|\{\s*[\r\n])/.test(text)) {
    const problem = "is not JSON Lines. Put each answer on one line, with no brackets around them";
    throw new InputError("INVALID_JSON", `${path} ${problem}.`);
  }
  const [first] = parseJsonLines(text, path);
  if (!first) throw new InputError("EMPTY_INPUT", `${path} is empty. Put one answer on each line.`);
  const labelled = isRecord(first.value) ? first.value.case : undefined;
  const isDittos =
    isRecord(labelled) && ("expected_answer" in labelled || "answer_kind" in labelled);
  return isDittos ? parseLabelledAnswers(text, path) : parseLabels(text, path);
}
