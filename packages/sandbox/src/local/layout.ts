import { posix } from "node:path";
import { decodeText, type SourceFile } from "@tallyproof/core";
import { compileGlob, globMatcher } from "@tallyproof/core/internal";
import { parseDockerfile } from "../dockerfile.js";
import type { Environment } from "../sandbox.js";

/** Where an image's files would be, as far as can be told without running anything. */
export interface Layout {
  /** Absent if the Dockerfile sets none. */
  readonly workdir?: string;
  /** By their paths from the root. */
  readonly files: readonly SourceFile[];
  readonly env: Environment;
}

/**
 * Follows the `WORKDIR`, `COPY`, `ADD` and `ENV` of a Dockerfile's last stage. A variable whose
 * value has a `$` in it is left unset, since it speaks of the base image.
 */
export function layOut(dockerfile: Uint8Array, context: readonly SourceFile[]): Layout {
  const { instructions } = parseDockerfile(decodeText(dockerfile, { lossy: true }));
  const lastStage = instructions.findLastIndex(({ keyword }) => keyword === "FROM");
  const copies: SourceFile[][] = [];
  const env = new Map<string, string>();
  let workdir = "/";
  for (const { keyword, rest } of instructions.slice(lastStage + 1)) {
    if (keyword === "WORKDIR") workdir = posix.resolve(workdir, unquote(rest));
    if (keyword === "COPY" || keyword === "ADD") copies.push(copy(rest, workdir, context));
    if (keyword === "ENV") for (const [name, value] of variables(rest)) env.set(name, value);
  }
  return {
    workdir: workdir === "/" ? undefined : workdir,
    files: copies.flat(),
    env: Object.fromEntries(env),
  };
}

function unquote(word: string): string {
  return word.replace(/^(["'])(.*)\1$/, "$2");
}

function variables(rest: string): [string, string][] {
  const spaced = /^(\w+)\s+(.*)$/.exec(rest);
  const pairs = spaced ? [spaced] : [...rest.matchAll(/\b(\w+)=("[^"]*"|'[^']*'|\S*)/g)];
  return pairs
    .map(([, name = "", value = ""]): [string, string] => [name, unquote(value)])
    .filter(([name, value]) => name !== "PATH" && !/[$\0]/.test(value));
}

function copy(rest: string, workdir: string, context: readonly SourceFile[]): SourceFile[] {
  if (rest.includes("--from=")) return [];
  const list = rest.replace(/^(--\S+\s+)+/, "");
  const sources = (list.match(list.startsWith("[") ? /"[^"]*"/g : /\S+/g) ?? []).map(unquote);
  const target = sources.pop() ?? ".";
  const destination = posix.resolve(workdir, target);
  const intoFolder = target.endsWith("/") || destination === workdir;
  const matches = globMatcher("The Dockerfile");

  return sources.map(compileGlob).flatMap((glob) =>
    context.flatMap((file) => {
      const names = file.path.split("/");
      if (glob.length > 0 && !matches(glob, names.slice(0, glob.length).join("/"))) return [];
      // Of a folder, only the contents are copied.
      const under = names.slice(glob.length).join("/") || (intoFolder ? names.at(-1) : "");
      return [{ ...file, path: posix.join(destination, under ?? "").slice(1) }];
    }),
  );
}
