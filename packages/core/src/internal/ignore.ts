import { InputError } from "../errors.js";
import { decodeText } from "../text.js";
import { compileGlob, type Glob, globMatcher, withContents } from "./glob.js";

/** Why a path is no part of a submission. A link that leads to no file of it is `never-source`. */
export type SkipReason = "never-source" | "dockerignore";

/** Decides what to leave out of a submission. */
export interface IgnoreRules {
  /** Why the path is left out, or `undefined` if it is kept. */
  reasonFor(path: string): SkipReason | undefined;
  /** Whether a `!` rule may keep something under a folder that is left out. */
  mayKeepUnder(folder: string): boolean;
}

interface Rule {
  readonly glob: Glob;
  /** Absent for a `!` rule. */
  readonly reason?: SkipReason;
}

const MAX_IGNORE_BYTES = 65_536;
const NEVER_SOURCE = [".git", "node_modules", "__pycache__", ".DS_Store", "._*"];
/** A build cannot do without these, whatever the rules say. */
const ALWAYS_KEPT = new Set(["Dockerfile", ".dockerignore", "tallyproof.json"]);

/** Our own rules and then a `.dockerignore`'s. The last that matches decides, as in Docker. */
export function ignoreRules(dockerignore: Uint8Array | undefined, submission: string): IgnoreRules {
  const source = `The .dockerignore of ${submission}`;
  if (dockerignore && dockerignore.length > MAX_IGNORE_BYTES) {
    throw new InputError("TOO_LARGE", `${source} is over the limit of 64 KiB. Shorten it.`);
  }
  const lines = decodeText(dockerignore ?? "", { source, lossy: true })
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
  const rule = (pattern: string, reason?: SkipReason): Rule => ({
    glob: withContents(compileGlob(pattern)),
    reason,
  });
  const rules = [
    ...NEVER_SOURCE.map((name) => rule(`**/${name}`, "never-source")),
    ...lines.map((line) =>
      line.startsWith("!") ? rule(line.slice(1).trim()) : rule(line, "dockerignore"),
    ),
  ];
  const matches = globMatcher(source);
  const decidingIndex = (path: string): number =>
    rules.findLastIndex(({ glob }) => matches(glob, path));

  return {
    reasonFor: (path) => (ALWAYS_KEPT.has(path) ? undefined : rules[decidingIndex(path)]?.reason),
    mayKeepUnder: (folder) =>
      rules
        .slice(decidingIndex(folder) + 1)
        .filter(({ reason }) => reason === undefined)
        .some(({ glob }) => glob.some((_, end) => matches(glob.slice(0, end + 1), folder))),
  };
}
