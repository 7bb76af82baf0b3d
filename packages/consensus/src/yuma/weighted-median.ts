/**
 * The largest value that has `majority` of the stake at or above it, or else the smallest value.
 * 0 if there are none. It selects rather than sorts, and overwrites both lists as it goes.
 */
export function weightedMedian(
  values: Float64Array,
  stakes: Float64Array,
  majority: number,
): number {
  let count = values.length;
  let needed = majority;
  let pivot = 0;
  while (count > 0) {
    pivot = values[count >> 1] ?? 0;
    let above = 0;
    let atOrAbove = 0;
    for (let index = 0; index < count; index++) {
      const value = values[index] ?? 0;
      const stake = stakes[index] ?? 0;
      // Multiplied rather than branched on, since these comparisons cannot be predicted.
      above += stake * Number(value > pivot);
      atOrAbove += stake * Number(value >= pivot);
    }
    if (above < needed && atOrAbove >= needed) break;
    const side = above >= needed ? 1 : -1;
    if (side < 0) needed -= atOrAbove;

    // If nothing lies on that side, the pivot is the largest or the smallest, and so the answer.
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const value = values[index] ?? 0;
      values[kept] = value;
      stakes[kept] = stakes[index] ?? 0;
      kept += Number((value - pivot) * side > 0);
    }
    count = kept;
  }
  return pivot;
}
