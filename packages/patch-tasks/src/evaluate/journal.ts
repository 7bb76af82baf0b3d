import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { defineFormat, type FileFormat, fields } from "@tallyproof/core";
import { fileError } from "@tallyproof/sandbox/internal";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { type ProblemResult, problemResultSchema } from "../problem-result.js";

/**
 * Keeps finished problems, so that a run can resume without repeating them. A key is a SHA-256 of
 * all that the result depends on. What it keeps is as secret as the tests.
 */
export interface ProblemJournal {
  read(key: string): Promise<ProblemResult | undefined>;
  write(key: string, result: ProblemResult): Promise<void>;
}

/** One file of a {@link folderJournal}. */
export interface JournalEntry {
  readonly format: "tallyproof/problem-result";
  readonly formatVersion: 1;
  readonly key: string;
  readonly result: ProblemResult;
}

const header = { format: "tallyproof/problem-result", formatVersion: 1 } as const;

/** Reads a {@link JournalEntry}. */
export const journalEntryFormat: FileFormat<JournalEntry> = /* @__PURE__ */ defineFormat(
  header.format,
  header.formatVersion,
  () =>
    z.object({
      format: z.literal(header.format),
      formatVersion: z.literal(header.formatVersion),
      key: fields.hash(),
      result: problemResultSchema(),
    }),
);

/**
 * A journal of one file for each problem, which only its owner may read. Each is written whole or
 * not at all, so a kill tears nothing and several processes may share the folder.
 */
export function folderJournal(folder: string): ProblemJournal {
  const pathOf = (key: string): string => join(folder, `${key}.json`);
  return {
    async read(key) {
      try {
        return journalEntryFormat.parse(await readFile(pathOf(key)), pathOf(key)).result;
      } catch (cause) {
        if (cause instanceof Error && "code" in cause && cause.code === "ENOENT") return undefined;
        throw fileError("read", pathOf(key), cause);
      }
    },
    async write(key, result) {
      const entry: JournalEntry = { ...header, key, result };
      try {
        await mkdir(folder, { recursive: true });
        await writeFileAtomic(pathOf(key), `${JSON.stringify(entry, null, 2)}\n`, { mode: 0o600 });
      } catch (cause) {
        throw fileError("write", pathOf(key), cause);
      }
    },
  };
}
