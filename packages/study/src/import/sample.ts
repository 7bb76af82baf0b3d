import { type AnswerKey, InputError } from "@tallyproof/core";
import { tryParseTime } from "@tallyproof/core/internal";

/** One message. `mark` is what a question's `evidence` calls it. */
export interface Turn {
  /** Whether the second of the two speakers, such as the assistant, said it. */
  readonly isReply: boolean;
  readonly text: string;
  readonly mark?: string | undefined;
}

export interface Session {
  /** RFC 3339. */
  readonly time: string;
  readonly turns: readonly Turn[];
}

export interface SampleQuestion {
  /** The benchmark's own name for it. */
  readonly id: string;
  readonly family: string;
  readonly question: string;
  readonly askedAt?: string;
  /** Absent where the benchmark gives a rubric for a judge, and no answer. */
  readonly key: AnswerKey | undefined;
  readonly evidence: readonly string[];
}

/** One history, and the questions that are asked about it. */
export interface Sample {
  readonly id: string;
  readonly sessions: readonly Session[];
  readonly questions: readonly SampleQuestion[];
}

/** How one public benchmark is read. */
export interface BenchmarkReader {
  readonly systemPrompt: string;
  /** @throws {@link InputError} naming `source` and the field at fault. */
  read(item: unknown, source: string): Sample;
}

/** The key of a question that the history does not answer. */
export const UNANSWERABLE: AnswerKey = { kind: "decline", expected: "It was never said." };

/** Returns `time` if it is RFC 3339. It was made from `written`, which should look like `example`. */
export function checkTime(time: string, written: unknown, example: string, source: string): string {
  if (tryParseTime(time) !== undefined) return time;
  const problem = written === undefined ? "is missing" : `is ${JSON.stringify(written)}`;
  throw new InputError("INVALID_FIELD", `${source} ${problem}. Write a time like "${example}".`);
}
