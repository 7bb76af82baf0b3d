import { validate } from "@tallyproof/core";
import { once } from "@tallyproof/core/internal";
import { inferKey } from "@tallyproof/grader";
import * as z from "zod";
import { type BenchmarkReader, checkTime, type Session, UNANSWERABLE } from "./sample.js";

/** The categories 1 to 5. The file only numbers them. */
const FAMILIES = ["multi-hop", "temporal", "open-domain", "single-hop", "adversarial"];
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec";

const schemas = /* @__PURE__ */ once(() => {
  const text = z.union([z.string(), z.number()], "expected text").transform(String);
  const question = z
    .object({
      question: z.string(),
      answer: text.nullish(),
      evidence: z.array(z.string()).nullish(),
      category: z.int().min(1).max(FAMILIES.length),
    })
    .refine(({ answer, category }) => typeof answer === "string" || category === 5, {
      path: ["answer"],
      error: "expected an answer",
    });
  const turn = z.object({
    speaker: z.string(),
    dia_id: z.string(),
    text: z.string(),
    blip_caption: z.string().nullish(),
  });
  return {
    turns: z.array(turn),
    sample: z.object({
      sample_id: text,
      conversation: z.looseObject({ speaker_b: z.string() }),
      qa: z.array(question),
    }),
  };
});

function timeOf(written: unknown, source: string): string {
  const pattern = /^(\d+):(\d\d) ([ap])m on (\d+) ([a-z]{3})[a-z]*,? (\d{4})$/;
  const [, hour = "", minute = "", half, day = "", month = "", year = ""] =
    pattern.exec(typeof written === "string" ? written.trim().toLowerCase() : "") ?? [];
  const two = (value: number | string): string => String(value).padStart(2, "0");
  const date = `${year}-${two(MONTHS.split(" ").indexOf(month) + 1)}-${two(day)}`;
  const time = `${date}T${two((Number(hour) % 12) + (half === "p" ? 12 : 0))}:${minute}:00Z`;
  return checkTime(time, written, "1:56 pm on 8 May, 2023", source);
}

/** The turns that a text names. Some of the file's are written `D8:6; D9:17`, `D:11:26` or `D30:05`. */
function marksIn(text: string): string[] {
  return [...text.matchAll(/(\d+):(\d+)/g)].map(
    ([, day, turn]) => `${Number(day)}:${Number(turn)}`,
  );
}

/** LoCoMo: two people talk, so each turn keeps its speaker's name. A photo becomes its caption. */
export const loCoMo: BenchmarkReader = {
  systemPrompt:
    "You remember past conversations between two people. Answer briefly from them. If they never said, say so.",
  read(item, source) {
    const { sample_id: id, conversation, qa } = validate(schemas().sample, item, source);
    const names = Object.keys(conversation).filter((name) => /^session_\d+$/.test(name));
    const sessions = names.map((name): Session => {
      const field = `${source}: conversation.${name}`;
      const turns = validate(schemas().turns, conversation[name], field);
      return {
        time: timeOf(conversation[`${name}_date_time`], `${field}_date_time`),
        turns: turns.map(({ speaker, dia_id, text, blip_caption: photo }) => ({
          isReply: speaker === conversation.speaker_b,
          text: `${speaker}: ${text}${photo ? ` [shares ${photo}]` : ""}`,
          mark: marksIn(dia_id)[0],
        })),
      };
    });
    const questions = qa.map(({ question, answer, evidence, category }, at) => ({
      id: `${id}/qa/${at}`,
      family: FAMILIES[category - 1] ?? "",
      question,
      // `adversarial_answer` is the trap. A right answer may name it too, so it is no decoy.
      key: typeof answer === "string" ? inferKey(answer, question) : UNANSWERABLE,
      evidence: (evidence ?? []).flatMap(marksIn),
    }));
    return { id, sessions, questions };
  },
};
