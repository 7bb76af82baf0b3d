import { InputError, parseTime, validate } from "@tallyproof/core";
import { compareText, once } from "@tallyproof/core/internal";
import * as z from "zod";
import type { SubmissionMetadata } from "./metadata.js";

/** What the originality check knows of a submission. Add whatever your comparer needs. */
export interface OriginalityEntry {
  readonly id: string;
  /** The owner's key. Not a UID, since those are recycled. */
  readonly owner: string;
  /** RFC 3339, with its zone. Equal times are ordered by id. */
  readonly committedAt: string;
  /** What became of it. Default `pending`. */
  readonly status?: "accepted" | "rejected" | "pending";
  /** The `duplicateOf` of the decision that rejected it, if one did. */
  readonly duplicateOf?: string;
  /** Its task score, once it has one. */
  readonly score?: number;
  readonly metadata?: SubmissionMetadata;
}

const submissionSchema = /* @__PURE__ */ once(() => {
  const cases = z.array(z.object({ caseId: z.string(), calls: z.array(z.string()) }));
  const toolCalls = z.object({ seed: z.string(), cases }).nullish();
  return z.object({
    id: z.string(),
    owner: z.string(),
    committedAt: z.string(),
    status: z.enum(["accepted", "rejected", "pending"]).nullish(),
    duplicateOf: z.string().nullish(),
    score: z.number().nullish(),
    metadata: z.object({ runTimeMs: z.number().min(0).nullish(), toolCalls }).nullish(),
  });
});

/** It is not copied, since a comparer may know it by identity. So a null in it stays a null. */
export function checkSubmission(name: string, entry: OriginalityEntry): void {
  validate(submissionSchema(), entry, name);
}

/** A submission with its commit time read, in microseconds. */
interface Dated<Entry> {
  readonly entry: Entry;
  readonly time: number;
}

export function dated<Entry extends OriginalityEntry>(entry: Entry): Dated<Entry> {
  return { entry, time: parseTime(entry.committedAt, `committedAt of submission ${entry.id}`) };
}

function byCommitOrder(a: Dated<OriginalityEntry>, b: Dated<OriginalityEntry>): number {
  return a.time - b.time || compareText(a.entry.id, b.entry.id);
}

/**
 * The submissions that were committed before `candidate`, earliest first. Nothing later ever
 * counts, so a copy that happens to be judged first cannot unseat its original.
 */
export function committedBefore<Entry extends OriginalityEntry>(
  candidate: Dated<Entry>,
  history: readonly Entry[],
): Dated<Entry>[] {
  const ids = new Set<string>();
  for (const { id } of history) {
    if (ids.has(id)) {
      throw new InputError("DUPLICATE_ID", `Two submissions have the id ${id}. List each once.`);
    }
    ids.add(id);
  }
  return history
    .filter(({ id }) => id !== candidate.entry.id)
    .map(dated)
    .filter((other) => byCommitOrder(other, candidate) < 0)
    .sort(byCommitOrder);
}
