import type { JSX } from "preact";
import { useParam } from "../route.js";

/** The first of many items, and a button for more while there are any. The URL keeps how many, as `name`. */
export function usePaging<Item>(
  name: string,
  items: readonly Item[],
  size: number,
): [shown: readonly Item[], more: JSX.Element | null] {
  const [asked, setLimit] = useParam(name);
  const limit = Math.max(size, Number(asked) || 0);
  const left = items.length - limit;
  const showMore = (): void => {
    setLimit(`${limit * 2}`);
  };
  const more = (
    <button class="more" onClick={showMore}>
      {left > limit ? `Show ${limit} more of ${left}` : `Show the other ${left}`}
    </button>
  );
  return [items.slice(0, limit), left > 0 ? more : null];
}
