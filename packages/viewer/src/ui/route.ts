import { useEffect, useReducer, useState } from "preact/hooks";

/** A place in the page, kept in the URL's fragment so that links and the back button work. */
export interface Route {
  readonly view: string;
  readonly id: string | undefined;
}

export type View = "leaderboard" | "submission" | "audit" | "run" | "compare" | "open";

export function hrefOf(view: View, id?: string): string {
  return id === undefined ? `#/${view}` : `#/${view}/${id}`;
}

function fragment(): { path: string; params: URLSearchParams } {
  const [path = "", ...query] = location.hash.split("?");
  return { path, params: new URLSearchParams(query.join("?")) };
}

function currentRoute(): Route {
  const [, view = "", id] = fragment().path.split("/");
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

/** An empty text removes a parameter. */
type SetParams = (changes: Readonly<Record<string, string>>) => void;

/** How the reader has set the view up. It is in the fragment too, but adds no step to the history. */
export function useParams(): [get: (name: string) => string, set: SetParams] {
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  const set: SetParams = (changes) => {
    const { path, params } = fragment();
    for (const [name, value] of Object.entries(changes)) {
      if (value === "") params.delete(name);
      else params.set(name, value);
    }
    const query = params.size > 0 ? `?${params.toString()}` : "";
    history.replaceState(history.state, "", (path || "#/") + query);
    redraw(undefined);
  };
  const { params } = fragment();
  return [(name) => params.get(name) ?? "", set];
}

/** One of {@link useParams}. Whoever wrote the link chose its value. */
export function useParam(name: string): [value: string, set: (value: string) => void] {
  const [get, set] = useParams();
  return [
    get(name),
    (value) => {
      set({ [name]: value });
    },
  ];
}
