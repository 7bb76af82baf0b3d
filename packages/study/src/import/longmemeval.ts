import { InputError, validate } from "@tallyproof/core";
import { once } from "@tallyproof/core/internal";
import { inferKey } from "@tallyproof/grader";
import * as z from "zod";
import { type BenchmarkReader, checkTime, UNANSWERABLE } from "./sample.js";

const EVIDENCE = "evidence";

const schema = /* @__PURE__ */ once(() => {
  const text = z.union([z.string(), z.number()], "expected text").transform(String);
  const turn = z.object({ role: z.string(), content: text, has_answer: z.boolean().nullish() });
  return z.object({
    question_id: text,
    question_type: z.string(),
    question: z.string(),
    question_date: z.string(),
    answer: text,
    answer_session_ids: z.array(text).nullish(),
    haystack_session_ids: z.array(text).nullish(),
    haystack_dates: z.array(z.string()),
    haystack_sessions: z.array(z.array(turn)),
  });
});

function timeOf(written: string | undefined, source: string): string {
  const time = written?.replace(/^(\d+)\/(\d+)\/(\d+) \(\w+\) (\d+:\d+)$/, "$1-$2-$3T$4:00Z");
  return checkTime(time ?? "", written, "2023/04/10 (Mon) 23:07", source);
}

/** LongMemEval: each question has a history of its own. Its session ids name the evidence, and go. */
export const longMemEval: BenchmarkReader = {
  systemPrompt:
    "You are an assistant with a memory of this user's past conversations. Answer briefly from them. If you were never told, say so.",
  read(item, source) {
    const row = validate(schema(), item, source);
    const { question_id: id, question_type: type, question, haystack_dates: dates } = row;
    if (dates.length !== row.haystack_sessions.length) {
      const counts = `${dates.length} haystack_dates for ${row.haystack_sessions.length} sessions`;
      throw new InputError("INVALID_FIELD", `${source} has ${counts}. Give each session one.`);
    }
    // Where no turn is marked, all of an evidence session counts.
    const hasMarks = row.haystack_sessions.flat().some((turn) => turn.has_answer);
    const isEvidence = (at: number): boolean =>
      row.answer_session_ids?.includes(row.haystack_session_ids?.[at] ?? "") ?? false;
    const sessions = row.haystack_sessions.map((turns, at) => ({
      time: timeOf(dates[at], `${source}: haystack_dates[${at}]`),
      turns: turns.map(({ role, content, has_answer }) => ({
        isReply: role === "assistant",
        text: content,
        mark: (hasMarks ? has_answer : isEvidence(at)) ? EVIDENCE : undefined,
      })),
    }));
    const askedAt = timeOf(row.question_date, `${source}: question_date`);
    const hasRubric = type === "single-session-preference";
    const graded = id.endsWith("_abs")
      ? { family: "abstention", key: UNANSWERABLE }
      : { family: type, key: hasRubric ? undefined : inferKey(row.answer, question) };
    return {
      id,
      sessions,
      questions: [{ id, question, askedAt, evidence: [EVIDENCE], ...graded }],
    };
  },
};
