import type { CaseResult, Report } from "@tallyproof/composite";
import { InputError, mean, round6, standardError, sum } from "@tallyproof/core";
import { compareText, groupBy } from "@tallyproof/core/internal";
import { checkOneRuleset, type Figure, forEachFigure } from "./figures.js";
import { type Interval, intervalAround, meanInterval } from "./statistics/interval.js";

/** One figure on both sides, averaged over the common seeds. */
export interface PairedFigure {
  readonly a: number;
  readonly b: number;
  /** `b` less `a`. */
  readonly difference: number;
  /** The 95% interval of the difference. Null where the runs cannot give one. */
  readonly interval: { readonly low: number; readonly high: number } | null;
}

/** A run that has no partner on the other side. */
export interface UnpairedRun {
  readonly side: "a" | "b";
  readonly seed: string;
  /** `other-dataset`: the other side ran this seed with another size, version or plug-in. */
  readonly reason: "seed-not-shared" | "other-dataset";
}

/** Two harnesses side by side. */
export interface RunComparison extends Readonly<Record<Figure, PairedFigure>> {
  /** The side that leads by more than chance explains, if one does. */
  readonly ahead: "a" | "b" | null;
  /**
   * With several seeds, each is one observation and the composite decides `ahead`. With one, each
   * case is, and the mean before gates decides: one run cannot tell how much a gate varies.
   */
  readonly pairedBy: "seed" | "case";
  /** Each common seed, with both composites. */
  readonly seeds: readonly { readonly seed: string; readonly a: number; readonly b: number }[];
  /** Each family's mean, with the largest gain for `b` first. */
  readonly families: readonly FamilyDifference[];
  readonly leftOut: readonly UnpairedRun[];
}

/** One family's mean on both sides. */
export interface FamilyDifference extends Omit<PairedFigure, "interval"> {
  readonly type: "tool" | "memory";
  readonly family: string;
}

type Repeats = readonly [Report, ...Report[]];

/** Each side's runs on one dataset. */
interface Pair {
  readonly a: Repeats;
  readonly b: Repeats;
}

/** One case, with each side's mean score. */
type PairedCase = Pick<CaseResult, "type" | "family"> & { readonly a: number; readonly b: number };

function sortedMean(values: readonly number[]): number {
  return mean(values.toSorted((x, y) => x - y));
}

function sideBySide(values: readonly { a: number; b: number }[]): Omit<PairedFigure, "interval"> {
  const a = mean(values.map((value) => value.a));
  const b = mean(values.map((value) => value.b));
  return { a: round6(a), b: round6(b), difference: round6(b - a) };
}

function pairUp(a: readonly Report[], b: readonly Report[]): Pair[] {
  const byDataset = (runs: readonly Report[]) => groupBy(runs, (run) => run.datasetHash);
  const others = byDataset(b);
  return [...byDataset(a)]
    .sort(
      ([x, [first]], [y, [second]]) => compareText(first.seed, second.seed) || compareText(x, y),
    )
    .flatMap(([hash, own]) => {
      const other = others.get(hash);
      return other ? [{ a: own, b: other }] : [];
    });
}

function unpaired(
  side: "a" | "b",
  own: readonly Report[],
  other: readonly Report[],
): UnpairedRun[] {
  const datasets = new Set(other.map(({ datasetHash }) => datasetHash));
  const seeds = new Set(other.map(({ seed }) => seed));
  return own
    .filter(({ datasetHash }) => !datasets.has(datasetHash))
    .map(({ seed }) => seed)
    .sort(compareText)
    .map((seed) => ({ side, seed, reason: seeds.has(seed) ? "other-dataset" : "seed-not-shared" }));
}

function casesOf(pair: Pair): PairedCase[] {
  const scoresOf = (runs: Repeats) => {
    const byId = groupBy(
      runs.flatMap(({ cases }) => cases),
      ({ caseId }) => caseId,
    );
    return (id: string): number => sortedMean((byId.get(id) ?? []).map(({ score }) => score));
  };
  const [a, b] = [scoresOf(pair.a), scoresOf(pair.b)];
  return pair.a[0].cases.map(({ caseId, type, family }) => ({
    type,
    family,
    a: a(caseId),
    b: b(caseId),
  }));
}

function figureOf({ a, b }: Pair, figure: Figure): { a: number; b: number } {
  const of = (runs: Repeats): number => sortedMean(runs.map((run) => run[figure]));
  return { a: of(a), b: of(b) };
}

/** The two halves are sampled apart, so their errors add in squares, each by its weight. */
function intervalByCase(pair: Pair, figure: Figure): Interval | undefined {
  if (figure === "composite") return undefined;
  const weights = {
    meanBeforeGates: pair.a[0].weights,
    toolMean: { tool: 1, memory: 0 },
    memoryMean: { tool: 0, memory: 1 },
  }[figure];
  const halves = [...groupBy(casesOf(pair), ({ type }) => type)]
    .map(([type, cases]) => ({ weight: weights[type], gaps: cases.map(({ a, b }) => b - a) }))
    .filter(({ weight }) => weight > 0);
  const fewest = Math.min(...halves.map(({ gaps }) => gaps.length));
  if (halves.length === 0 || fewest < 2) return undefined;
  const whole = sum(halves.map(({ weight }) => weight));
  const errors = halves.map(({ weight, gaps }) => (weight / whole) * standardError(gaps));
  const { a, b } = figureOf(pair, figure);
  return intervalAround(b - a, Math.sqrt(sum(errors.map((error) => error * error))), fewest - 1);
}

function pairedFigure(pairs: readonly Pair[], figure: Figure): PairedFigure {
  const values = pairs.map((pair) => figureOf(pair, figure));
  const [first, second] = pairs;
  const found =
    first && !second
      ? intervalByCase(first, figure)
      : meanInterval(values.map(({ a, b }) => b - a));
  return { ...sideBySide(values), interval: found ? { low: found.low, high: found.high } : null };
}

function familiesOf(pairs: readonly Pair[]): FamilyDifference[] {
  return [...groupBy(pairs.flatMap(casesOf), ({ type, family }) => `${type} ${family}`).values()]
    .map((cases) => ({ type: cases[0].type, family: cases[0].family, ...sideBySide(cases) }))
    .sort((x, y) => y.difference - x.difference);
}

function leaderBy({ interval }: PairedFigure): RunComparison["ahead"] {
  if (interval && interval.low > 0) return "b";
  return interval && interval.high < 0 ? "a" : null;
}

/**
 * Compares two harnesses on the datasets that both ran. Pairing takes out the luck of the seed,
 * which both had alike. Repeats of a dataset on one side are averaged.
 *
 * @throws {@link InputError} `NO_COMMON_SEED` or `RULESET_MISMATCH`.
 */
export function compareRuns(a: readonly Report[], b: readonly Report[]): RunComparison {
  checkOneRuleset([...a, ...b]);
  const pairs = pairUp(a, b);
  if (pairs.length === 0) {
    throw new InputError(
      "NO_COMMON_SEED",
      "The two sides share no dataset. Run both on the same seeds, size, generator version and plug-ins.",
    );
  }
  const figures = forEachFigure((figure) => pairedFigure(pairs, figure));
  const pairedBy = pairs.length > 1 ? "seed" : "case";
  return {
    ahead: leaderBy(pairedBy === "seed" ? figures.composite : figures.meanBeforeGates),
    pairedBy,
    ...figures,
    seeds: pairs.map((pair) => ({ seed: pair.a[0].seed, ...figureOf(pair, "composite") })),
    families: familiesOf(pairs),
    leftOut: [...unpaired("a", a, b), ...unpaired("b", b, a)],
  };
}
