import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** The first of many items, and a button for more while there are any. */
export function usePaging<Item>(
  items: readonly Item[],
  size: number,
): [shown: readonly Item[], more: JSX.Element | null] {
  const [limit, setLimit] = useState(size);
  const left = items.length - limit;
  const showMore = (): void => {
    setLimit(limit * 2);
  };
  const more = (
    <button class="more" onClick={showMore}>
      {left > limit ? `Show ${limit} more of ${left}` : `Show the other ${left}`}
    </button>
  );
  return [items.slice(0, limit), left > 0 ? more : null];
}
