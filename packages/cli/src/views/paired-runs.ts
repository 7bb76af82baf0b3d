import type { PairedFigure, RunComparison } from "@tallyproof/study";
import { facts, table } from "../terminal/table.js";
import { oneLine, paragraphs, plural } from "../terminal/text.js";
import { FIGURES, rough, signed } from "./figures.js";

const FAMILIES_SHOWN = 10;

const WHY_LEFT_OUT = {
  "seed-not-shared": "the other side has no run on it",
  "other-dataset": "the other side ran it with another size, version or plug-in",
};

function cells({ a, b, difference }: Omit<PairedFigure, "interval">): string[] {
  return [rough(a), rough(b), signed(difference)];
}

function intervalView({ interval }: PairedFigure): string {
  return interval ? `${signed(interval.low)} to ${signed(interval.high)}` : "-";
}

function familiesView({ families }: RunComparison): string | undefined {
  const largest = families
    .filter(({ difference }) => difference !== 0)
    .sort((x, y) => Math.abs(y.difference) - Math.abs(x.difference))
    .slice(0, FAMILIES_SHOWN);
  if (largest.length === 0) return undefined;
  const rows = largest.map((each) => [each.type, each.family, ...cells(each)]);
  return table(["Type", "Families that differ most", "A", "B", "B - A"], rows);
}

function verdictView({ ahead, pairedBy, seeds }: RunComparison): string {
  const lead = ahead ? `${ahead.toUpperCase()} is ahead` : "Neither is ahead";
  const verdict = `${lead} by more than chance explains`;
  return pairedBy === "seed"
    ? `${verdict}, over ${plural(seeds.length, "common seed")}.`
    : `${verdict}, before gates, on the cases of one seed.\nThe composite's interval needs more seeds.`;
}

/** Two harnesses side by side. The verdict comes last, where a terminal leaves it in sight. */
export function pairedRunsView(
  comparison: RunComparison,
  paths: { readonly a: string; readonly b: string },
): string {
  const leftOut = comparison.leftOut.map(({ side, seed, reason }) =>
    oneLine(`Left out seed ${seed} of ${side.toUpperCase()}: ${WHY_LEFT_OUT[reason]}.`),
  );
  const figures = FIGURES.map(([name, label]) => {
    const figure = comparison[name];
    return [label, ...cells(figure), intervalView(figure)];
  });
  return paragraphs(
    facts([
      ["A", paths.a],
      ["B", paths.b],
    ]),
    familiesView(comparison),
    table(
      ["Seed", "A", "B", "B - A"],
      comparison.seeds.map(({ seed, a, b }) => [seed, ...cells({ a, b, difference: b - a })]),
    ),
    leftOut.join("\n"),
    table(["", "A", "B", "B - A", "95% interval"], figures),
    verdictView(comparison),
  );
}
