import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import * as core from "@tallyproof/core";
import * as internal from "@tallyproof/core/internal";
import { build } from "esbuild";
import type { Replayed } from "../../../packages/grader/test/frozen-verdicts.js";
import { ROOT } from "../repository.js";

/** A word or phrase of one of the reader's lists. */
export interface ListEntry {
  readonly text: string;
  /** All the entries of its list. */
  readonly list: readonly string[];
}

/** Version 1 of the grader, and a way to load it with one entry gone. */
export interface Mutants {
  readonly entries: readonly ListEntry[];
  without(entry: number): Replayed;
}

const ENTRY_POINT = `
  export { gradeMemoryCase } from "./memory/grade-memory-case.js";
  export { memoryRules } from "./memory/rules.js";
  export { gradeToolCase } from "./tools/grade-tool-case.js";`;

/** Every list of words or cues passes through one of these as it is loaded. */
const SPLITS = /words(?:\.trim\(\))?\.split\(\/\\s\+\/\)(?=\);|\.map)|list\.split\(","\)/g;

/** Bundles the grader's source, with a hook wherever a list is split into its entries. */
export async function readerMutants(): Promise<Mutants> {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY_POINT, resolveDir: join(ROOT, "packages/grader/src") },
    bundle: true,
    format: "cjs",
    write: false,
    external: ["@tallyproof/core"],
    plugins: [
      {
        name: "hook-lists",
        setup(bundler): void {
          bundler.onLoad({ filter: /text.(?:word-list|cues|numerals)\.ts$/ }, ({ path }) => ({
            contents: readFileSync(path, "utf8").replace(SPLITS, "onList($&)"),
            loader: "ts",
          }));
        },
      },
    ],
  });
  const evaluate = compileFunction(outputFiles[0]?.text ?? "", ["module", "require", "onList"]);
  const coreModule = (name: string): object => (name.endsWith("/internal") ? internal : core);
  const load = (onList: (list: string[]) => string[]): Replayed => {
    const module = { exports: {} as Replayed };
    evaluate.call(undefined, module, coreModule, onList);
    return module.exports;
  };
  const entries: ListEntry[] = [];
  load((list) => {
    const texts = list.map((entry) => entry.trim().replace(/\s+/g, " "));
    entries.push(...texts.map((text) => ({ text, list: texts })));
    return list;
  });
  return {
    entries,
    without(entry) {
      let seen = 0;
      // A word that no text has takes its place, since a numeral's value is its position.
      return load((list) => list.map((text) => (seen++ === entry ? "qqqq" : text)));
    },
  };
}
