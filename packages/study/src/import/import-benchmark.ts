import {
  type ConversationPair,
  type Dataset,
  InputError,
  type MemoryCase,
  type SeedBatch,
  sha256,
  sum,
} from "@tallyproof/core";
import {
  checkNumber,
  checkOptions,
  compareText,
  decodeStream,
  wrongArgument,
} from "@tallyproof/core/internal";
import { whyUngradable } from "@tallyproof/grader";
import { jsonItems } from "./json-items.js";
import { loCoMo } from "./locomo.js";
import { longMemEval } from "./longmemeval.js";
import type { Sample, SampleQuestion } from "./sample.js";
import { importedSeed } from "./seed.js";

/** The public memory benchmarks that {@link importBenchmark} reads. */
export const PUBLIC_BENCHMARKS = ["longmemeval", "locomo"] as const;
export type PublicBenchmark = (typeof PUBLIC_BENCHMARKS)[number];

/** Options of {@link importBenchmark}. */
export interface BenchmarkImportOptions {
  /** What to call the input in errors, such as its file name. */
  readonly source?: string;
  /** The most characters of history in one dataset, unless one history has more. Default 60 million. */
  readonly partSize?: number;
}

/** A question that no rule can grade, and that is therefore in no dataset. */
export interface UngradableQuestion {
  /** The benchmark's own id. */
  readonly id: string;
  readonly question: string;
  readonly reason: "rubric" | "ungradable-answer";
  readonly explanation: string;
}

/** A stretch of a benchmark's file. */
export interface ImportedPart {
  /** Absent if no question in the stretch can be graded. */
  readonly dataset?: Dataset;
  /** The benchmark's own id of each case. It can give the answer away, so the dataset has others. */
  readonly questionIds: Readonly<Record<string, string>>;
  readonly leftOut: readonly UngradableQuestion[];
}

interface Converted {
  readonly batch: SeedBatch;
  readonly cases: readonly (readonly [questionId: string, MemoryCase])[];
  readonly leftOut: readonly UngradableQuestion[];
}

type MarkedPair = ConversationPair & { readonly marks: readonly (string | undefined)[] };

const opaque = (id: string): string => sha256(id).slice(0, 12);

/** A history in order of time, as pairs. A turn that has no partner gets an empty one. */
function pairsOf({ sessions }: Sample, userId: string): MarkedPair[] {
  const inOrder = sessions.toSorted((a, b) => compareText(a.time, b.time));
  return inOrder.flatMap(({ time: timestamp, turns }, number) => {
    const sessionId = `${userId}-${number}`;
    return turns.flatMap((turn, at) => {
      if (turn.isReply && turns[at - 1]?.isReply === false) return [];
      const next = turns[at + 1];
      const [said, reply] = turn.isReply
        ? [undefined, turn]
        : [turn, next?.isReply ? next : undefined];
      const texts = { prompt: said?.text ?? "", response: reply?.text ?? "" };
      const marks = [said?.mark, reply?.mark];
      return [{ id: `${sessionId}-${at}`, sessionId, timestamp, ...texts, marks }];
    });
  });
}

function ungradable({ id, question, key }: SampleQuestion): UngradableQuestion[] {
  const explanation = key ? whyUngradable(key) : "Its answer is a rubric for a judge.";
  if (explanation === undefined) return [];
  return [{ id, question, reason: key ? "ungradable-answer" : "rubric", explanation }];
}

function convert(sample: Sample): Converted {
  const userId = opaque(`user ${sample.id}`);
  const marked = pairsOf(sample, userId);
  const leftOut = sample.questions.flatMap(ungradable);
  const cases = sample.questions.flatMap(({ id, key, evidence: marks, ...asked }) => {
    if (!key || leftOut.some((each) => each.id === id)) return [];
    const evidence = marked
      .filter((pair) => marks.some((mark) => pair.marks.includes(mark)))
      .map((pair) => pair.id);
    return [[id, { id: opaque(id), userId, ...asked, wave: 1, key, evidence }] as const];
  });
  const pairs = cases.length === 0 ? [] : marked.map(({ marks, ...pair }) => pair);
  return { batch: { userId, wave: 1, pairs, subjects: [], links: [] }, cases, leftOut };
}

function partOf(
  samples: readonly Converted[],
  benchmark: string,
  systemPrompt: string,
): ImportedPart {
  const cases = samples.flatMap((sample) => sample.cases);
  const questionIds = Object.fromEntries(cases.map(([questionId, { id }]) => [id, questionId]));
  const leftOut = samples.flatMap((sample) => sample.leftOut);
  if (cases.length === 0) return { questionIds, leftOut };
  const dataset: Dataset = {
    format: "tallyproof/dataset",
    formatVersion: 1,
    seed: "",
    size: "full",
    generatorVersion: 0,
    systemPrompt,
    tools: [],
    haystack: samples.filter((sample) => sample.cases.length > 0).map(({ batch }) => batch),
    toolCases: [],
    memoryCases: cases.map(([, memoryCase]) => memoryCase),
  };
  return { dataset: { ...dataset, seed: importedSeed(benchmark, dataset) }, questionIds, leftOut };
}

/**
 * Reads a public memory benchmark as datasets that any harness can be run on. It holds one part at
 * a time, so the file may be of any size. The same file always gives the same datasets.
 *
 * @param input The file's bytes, in pieces of any length.
 * @throws {@link InputError} naming the item and the field at fault, `CUT_OFF` or `REPEATED_CASE`.
 * @example
 * for await (const { dataset, leftOut } of importBenchmark("locomo", createReadStream(path))) …
 */
export async function* importBenchmark(
  benchmark: PublicBenchmark,
  input: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options?: BenchmarkImportOptions,
): AsyncGenerator<ImportedPart> {
  const { source = "The input", partSize = 60_000_000 } = checkOptions("options", options);
  checkNumber("partSize", partSize, { min: 1, max: 60_000_000 });
  if (!PUBLIC_BENCHMARKS.includes(benchmark)) {
    throw wrongArgument("benchmark", benchmark, PUBLIC_BENCHMARKS.join(" or "));
  }
  const reader = benchmark === "locomo" ? loCoMo : longMemEval;
  const seen = new Set<string>();
  let [held, size]: [Converted[], number] = [[], 0];
  for await (const [item, name] of jsonItems(decodeStream(input, source), source)) {
    const sample = reader.read(item, name);
    if (seen.has(sample.id)) {
      const message = `${name} has the id ${JSON.stringify(sample.id)} of an earlier one. Remove one.`;
      throw new InputError("REPEATED_CASE", message);
    }
    seen.add(sample.id);
    const converted = convert(sample);
    // A pair's ids, time and layout take about 200 characters of a dataset's file.
    const added = sum(
      converted.batch.pairs.map((pair) => pair.prompt.length + pair.response.length + 200),
    );
    if (size > 0 && added > 0 && size + added > partSize) {
      yield partOf(held, benchmark, reader.systemPrompt);
      [held, size] = [[], 0];
    }
    held.push(converted);
    size += added;
  }
  yield partOf(held, benchmark, reader.systemPrompt);
}
