/** The item of greatest weight, and of several the first. */
export function heaviest<Item>(
  items: readonly Item[],
  weigh: (item: Item) => number,
): Item | undefined {
  let best: Item | undefined;
  let most = -Infinity;
  for (const item of items) {
    const weight = weigh(item);
    if (weight > most) [best, most] = [item, weight];
  }
  return best;
}
