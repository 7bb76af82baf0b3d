const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2];
const MAX_INTERVALS = 5;

/** A stretch of the scores from 0 to 1, with round ticks at both ends. */
export interface Axis {
  readonly ticks: readonly number[];
  readonly decimals: number;
  /** Where a score lies, in percent of the width. */
  readonly at: (score: number) => number;
}

/** The shortest axis with round ticks that holds all of `values`. */
export function axisFor(values: readonly number[]): Axis {
  const low = Math.max(0, values.length > 0 ? Math.min(...values) : 0);
  const high = Math.min(1, values.length > 0 ? Math.max(...values) : 1);
  const step =
    STEPS.find((each) => Math.ceil(high / each) - Math.floor(low / each) <= MAX_INTERVALS) ?? 0.2;
  const last = Math.max(1, Math.ceil(high / step));
  const first = Math.min(last - 1, Math.floor(low / step));
  const ticks = Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toFixed(2)),
  );
  const at = (score: number): number =>
    Math.min(100, Math.max(0, ((score / step - first) / (last - first)) * 100));
  return { ticks, decimals: step < 0.1 ? 2 : 1, at };
}
