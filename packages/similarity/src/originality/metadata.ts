import { hashJson, mean, round6, sum, type Transcript, validate } from "@tallyproof/core";
import { compareText, once } from "@tallyproof/core/internal";
import * as z from "zod";
import type { OriginalityRules } from "./rules.js";

/** The tools that a submission called in one run. */
export interface ToolCallTrace {
  /** Traces are compared only where their seeds are equal. */
  readonly seed: string;
  /** Each call is any text that is equal for equal calls. */
  readonly cases: readonly { readonly caseId: string; readonly calls: readonly string[] }[];
}

/** How a submission behaved when it ran. What is absent adds nothing. */
export interface SubmissionMetadata {
  readonly runTimeMs?: number;
  readonly toolCalls?: ToolCallTrace;
}

/** How alike two submissions behaved, each figure from 0 to 1. */
export interface MetadataLikeness {
  readonly toolCalls: number;
  readonly runTime: number;
  readonly score: number;
}

/** The part of a transcript that is read here. */
const runSchema = /* @__PURE__ */ once(() => {
  const observedCalls = z.array(z.object({ name: z.string() }));
  const cases = z.array(z.object({ caseId: z.string(), latencyMs: z.number(), observedCalls }));
  return z.object({ seed: z.string(), cases });
});

/** The metadata of a harness, from its run on the seed that all submissions share. */
export function metadataFromTranscript(transcript: Transcript): SubmissionMetadata {
  validate(runSchema(), transcript, "The transcript");
  const records = transcript.cases.toSorted((a, b) => compareText(a.caseId, b.caseId));
  const cases = records
    .filter(({ observedCalls }) => observedCalls.length > 0)
    .map(({ caseId, observedCalls }) => ({
      caseId,
      calls: observedCalls.map(({ name, args }) => hashJson({ name, args }).slice(0, 12)),
    }));
  return {
    runTimeMs: sum(records.map(({ latencyMs }) => latencyMs)),
    toolCalls: { seed: transcript.seed, cases },
  };
}

interface Scored {
  readonly score?: number;
  readonly metadata?: SubmissionMetadata;
}

/** Run times that differ by this share of the longer are not alike at all. */
const RUN_TIME_WINDOW = 0.25;

export function metadataLikeness(a: Scored, b: Scored, scoreWindow: number): MetadataLikeness {
  const [timeA, timeB] = [a.metadata?.runTimeMs, b.metadata?.runTimeMs];
  return {
    toolCalls: round6(traceLikeness(a.metadata?.toolCalls, b.metadata?.toolCalls)),
    runTime: closeness(timeA, timeB, RUN_TIME_WINDOW * Math.max(timeA ?? 0, timeB ?? 0)),
    score: closeness(a.score, b.score, scoreWindow),
  };
}

/** Moves the code's similarity toward 1 as far as the metadata agrees. It never lowers it. */
export function strengthen(
  codeSimilarity: number,
  likeness: MetadataLikeness,
  { metadata: rules }: OriginalityRules,
): number {
  if (codeSimilarity < rules.minCodeSimilarity) return codeSimilarity;
  const pull =
    rules.toolCallWeight * likeness.toolCalls +
    rules.runTimeWeight * likeness.runTime +
    rules.scoreWeight * likeness.score;
  return Math.max(codeSimilarity, round6(codeSimilarity + (1 - codeSimilarity) * pull));
}

/** 1 for equal values, falling in a line to 0 where they are `window` apart. */
function closeness(a: number | undefined, b: number | undefined, window: number): number {
  if (typeof a !== "number" || typeof b !== "number") return 0;
  return a === b ? 1 : round6(Math.max(0, 1 - Math.abs(a - b) / window));
}

/** The mean likeness over the cases in which either made a call. Shared silence is no evidence. */
function traceLikeness(a: ToolCallTrace | undefined, b: ToolCallTrace | undefined): number {
  if (!a || !b || a.seed !== b.seed) return 0;
  const [callsA, callsB] = [callsByCase(a), callsByCase(b)];
  const caseIds = [...new Set([...callsA.keys(), ...callsB.keys()])].sort();
  return mean(caseIds.map((id) => sequenceLikeness(callsA.get(id) ?? [], callsB.get(id) ?? [])));
}

function callsByCase({ cases }: ToolCallTrace): Map<string, readonly string[]> {
  const active = cases.filter(({ calls }) => calls.length > 0);
  return new Map(active.map(({ caseId, calls }) => [caseId, calls]));
}

/** Dice's coefficient over steps from one call to the next, so that order counts. */
function sequenceLikeness(a: readonly string[], b: readonly string[]): number {
  const [stepsA, stepsB] = [stepsOf(a), stepsOf(b)];
  const shared = [...stepsA].filter((step) => stepsB.has(step)).length;
  return (2 * shared) / (stepsA.size + stepsB.size);
}

function stepsOf(calls: readonly string[]): Set<string> {
  return new Set(calls.map((call, index) => JSON.stringify([calls[index - 1], call])));
}
