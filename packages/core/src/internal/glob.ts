import { InputError } from "../errors.js";

/** A pattern as Docker reads it (`*`, `?`, `[a-z]`, `**`), split at its slashes. */
export type Glob = readonly (typeof ANY | readonly Token[])[];

const ANY = Symbol("any run of items");
type Token = typeof ANY | ((char: string) => boolean);

/** Far above what honest patterns take on the largest submission, and a second or two of work. */
const MAX_STEPS = 100_000_000;

/** Compiles a relative pattern. */
export function compileGlob(pattern: string): Glob {
  const names = pattern.split("/").filter((name) => name !== "" && name !== ".");
  return names.flatMap<Glob[number]>((name) => {
    if (name === "**") return [ANY];
    const tokens = (name.match(/\\.|\[[^[\]]+\]|./gsu) ?? []).map(compileToken);
    // To Docker, `**.log` reaches into folders too.
    return name.startsWith("**") ? [ANY, tokens] : [tokens];
  });
}

function compileToken(token: string): Token {
  if (token === "*") return ANY;
  if (token === "?") return () => true;
  if (token.length > 2 && token.startsWith("[")) return compileClass(token.slice(1, -1));
  const literal = token.replace(/^\\(?=.)/, "");
  return (char) => char === literal;
}

function compileClass(body: string): Token {
  const negated = body.startsWith("^");
  const members = new Set<string>();
  for (const [, low = "", high = low] of body.slice(negated ? 1 : 0).matchAll(/(.)(?:-(.))?/gs)) {
    members.add(low);
    // Ranges are of ASCII, which keeps the set small.
    const last = Math.min(high.charCodeAt(0), 127);
    for (let code = low.charCodeAt(0); code <= last; code++) members.add(String.fromCharCode(code));
  }
  return (char) => members.has(char) !== negated;
}

/** Extends a glob to all that lies under what it matches. */
export function withContents(glob: Glob): Glob {
  return [...glob, ANY];
}

/** Matches paths within one budget of work. Strangers write the patterns, so this uses no RegExp. */
export function globMatcher(source: string): (glob: Glob, path: string) => boolean {
  let steps = 0;

  function matches<Part, Item>(
    parts: readonly (Part | typeof ANY)[],
    items: ArrayLike<Item>,
    fits: (part: Part, item: Item) => boolean,
  ): boolean {
    let [part, item, lastAny, resumeAt] = [0, 0, -1, 0];
    while (item < items.length) {
      if (++steps > MAX_STEPS) {
        throw new InputError("TOO_COMPLEX", `${source} takes too long to apply. Simplify it.`);
      }
      const next = parts[part];
      if (next === ANY) {
        lastAny = part++;
        resumeAt = item;
      } else if (next !== undefined && fits(next, items[item] as Item)) {
        part++;
        item++;
      } else if (lastAny >= 0) {
        part = lastAny + 1;
        item = ++resumeAt;
      } else return false;
    }
    while (parts[part] === ANY) part++;
    return part === parts.length;
  }

  const fitsChar = (test: (char: string) => boolean, char: string): boolean => test(char);
  const fitsName = (tokens: readonly Token[], name: string[]): boolean =>
    matches(tokens, name, fitsChar);
  // Many globs are tried on one path in a row.
  let last = { path: "", names: [] as string[][] };
  return (glob, path) => {
    if (path !== last.path) last = { path, names: path.split("/").map((name) => Array.from(name)) };
    return matches(glob, last.names, fitsName);
  };
}
