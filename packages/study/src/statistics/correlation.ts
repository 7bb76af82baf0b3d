import { mean, sum } from "@tallyproof/core";

/** Two points always lie on a line. */
const FEWEST_POINTS = 3;
/** Less spread than this is rounding. */
const NO_SPREAD = 1e-18;

/** Pearson's correlation, or null if the points are too few or either coordinate never varies. */
export function correlation(points: readonly (readonly [x: number, y: number])[]): number | null {
  const meanX = mean(points.map(([x]) => x));
  const meanY = mean(points.map(([, y]) => y));
  const centred = points.map(([x, y]) => [x - meanX, y - meanY] as const);
  const spreadX = sum(centred.map(([x]) => x * x));
  const spreadY = sum(centred.map(([, y]) => y * y));
  if (points.length < FEWEST_POINTS || Math.min(spreadX, spreadY) < NO_SPREAD) return null;
  return sum(centred.map(([x, y]) => x * y)) / Math.sqrt(spreadX * spreadY);
}
