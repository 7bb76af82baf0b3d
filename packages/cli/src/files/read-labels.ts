import { InputError, isRecord, parseJsonLines } from "@tallyproof/core";
import { parseLabelledAnswers } from "@tallyproof/ditto";
import { type Label, parseLabels } from "@tallyproof/study";
import { readInput } from "./read-input.js";

/** Reads labelled answers with our field names or with Ditto's, as the first line shows. */
export async function readLabels(path: string): Promise<Label[]> {
  const bytes = await readInput(path);
  const [first] = parseJsonLines(bytes, path);
  if (!first) throw new InputError("EMPTY_INPUT", `${path} is empty. Put one answer on each line.`);
  const labelled = isRecord(first.value) ? first.value.case : undefined;
  const isDittos =
    isRecord(labelled) && ("expected_answer" in labelled || "answer_kind" in labelled);
  return isDittos ? parseLabelledAnswers(bytes, path) : parseLabels(bytes, path);
}
