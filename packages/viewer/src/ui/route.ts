import { useEffect, useState } from "preact/hooks";

/** A place in the page, kept in the URL's fragment so that links and the back button work. */
export interface Route {
  readonly view: string;
  readonly id: string | undefined;
}

export type View = "leaderboard" | "submission" | "audit" | "run" | "compare" | "open";

export function hrefOf(view: View, id?: string): string {
  return id === undefined ? `#/${view}` : `#/${view}/${id}`;
}

function currentRoute(): Route {
  const [, view = "", id] = location.hash.split("/");
  return { view, id };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = (): void => {
      setRoute(currentRoute());
    };
    addEventListener("hashchange", update);
    return () => {
      removeEventListener("hashchange", update);
    };
  }, []);
  return route;
}
