import type { PackCheck } from "@tallyproof/study";
import { facts, table } from "../terminal/table.js";
import { oneLine, paragraphs, percent, plural } from "../terminal/text.js";

const PROBLEMS_SHOWN = 30;
const MOST = 0.5;

const points = (change: number): string => `${change < 0 ? "" : "+"}${(100 * change).toFixed(1)}`;

export function packCheckView({
  name,
  hash,
  seeds,
  problems,
  ease,
  comparisons,
}: PackCheck): string {
  const rows = comparisons.map(({ name: other, overlap, change }) => [
    other,
    ...[overlap.phrases, overlap.values].map(percent),
    ...[change.sharedWords, change.foundByWords, change.quoting].map(points),
  ]);
  const copied = comparisons.find((other) => other.name !== name && other.overlap.phrases > MOST);
  const runs = plural(seeds, "full run");
  return paragraphs(
    facts([
      ["Pack", name],
      ["Hash", hash],
      [
        "Shared words",
        `${percent(ease.sharedWords)} of a question's telling words are in its evidence`,
      ],
      [
        "Found by words",
        `${percent(ease.foundByWords)} of questions lead straight to their evidence`,
      ],
      ["Quoting", `${percent(ease.quoting)} of the memory score goes to pasting the evidence`],
    ]),
    table(
      ["Against", "Same phrases", "Same values", "Shared words", "Found by words", "Quoting"],
      rows,
    ),
    copied &&
      oneLine(`Warning: most of its phrases are in ${copied.name}, so one parser reads both.`),
    problems
      .slice(0, PROBLEMS_SHOWN)
      .map((problem) => oneLine(problem))
      .join("\n"),
    problems.length > 0
      ? `${plural(problems.length, "problem")} in the pack and ${runs}. Mend the file, and check it again.`
      : `No problem in ${runs}. Only a reader can tell whether each sentence means what it should.`,
  );
}
