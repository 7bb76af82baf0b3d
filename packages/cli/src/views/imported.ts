import { join } from "node:path";
import type { ImportedPart, PublicBenchmark } from "@tallyproof/study";
import { table } from "../terminal/table.js";
import { oneLine, paragraphs, plural } from "../terminal/text.js";

/** What `dataset import` made. */
export interface ImportSummary extends Pick<ImportedPart, "leftOut"> {
  readonly benchmark: PublicBenchmark;
  readonly datasets: readonly (Pick<ImportedPart, "questionIds"> & {
    readonly file: string;
    readonly seed: string;
    readonly cases: number;
  })[];
}

/** Each question that was left out, and then each dataset. */
export function importView({ datasets, leftOut }: ImportSummary, out: string): string {
  const ungraded = leftOut.map(({ id, question, explanation }) => [
    oneLine(id),
    oneLine(question, 50),
    oneLine(explanation),
  ]);
  const made = datasets.map(({ file, cases, seed }) => [join(out, file), cases, seed]);
  return paragraphs(
    ungraded.length > 0 && table(["Left out", "Question", "Why"], ungraded),
    table(["Dataset", "Cases", "Seed"], made),
    `Left out ${plural(leftOut.length, "question")} that no rule can grade. Pass a dataset to run --dataset.`,
  );
}
