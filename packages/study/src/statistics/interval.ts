import { mean, round6, standardError } from "@tallyproof/core";

/** An estimate with its 95% confidence interval. */
export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const NORMAL = 1.959964;
/** Student's t at 97.5% for 1 to 10 degrees of freedom, where the series below is too rough. */
const TABULATED = [
  12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157,
  2.228139,
];

/** How many standard errors a 95% interval reaches. Abramowitz and Stegun 26.7.5, to 4 decimals. */
export function criticalValue(degreesOfFreedom: number): number {
  const square = NORMAL * NORMAL;
  const terms = [
    1,
    (square + 1) / 4,
    ((5 * square + 16) * square + 3) / 96,
    (((3 * square + 19) * square + 17) * square - 15) / 384,
  ];
  const series = terms.reduceRight((rest, term) => term + rest / degreesOfFreedom);
  return TABULATED[degreesOfFreedom - 1] ?? NORMAL * series;
}

/** Student's interval around `value`. */
export function intervalAround(value: number, error: number, degreesOfFreedom: number): Interval {
  const reach = criticalValue(degreesOfFreedom) * error;
  return { value: round6(value), low: round6(value - reach), high: round6(value + reach) };
}

/** The mean of two or more values, with its interval. */
export function meanInterval(values: readonly number[]): Interval {
  return intervalAround(mean(values), standardError(values), values.length - 1);
}

/** A share of `total`, with Wilson's interval, which stays inside [0, 1] however few there are. */
export function shareInterval(count: number, total: number): Interval {
  const square = NORMAL * NORMAL;
  const centre = (count + square / 2) / (total + square);
  const reach =
    (NORMAL * Math.sqrt((count * (total - count)) / total + square / 4)) / (total + square);
  return {
    value: round6(count / total),
    low: Math.abs(round6(centre - reach)),
    high: round6(centre + reach),
  };
}
