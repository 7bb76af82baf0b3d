import { expect, test } from "vitest";
import {
  type DittoMemoryCase,
  type DittoResponse,
  dittoRuleset,
  gradeDittoMemoryCase,
} from "../index.js";

type Case = Omit<DittoMemoryCase, "id">;

function grade(fields: Case, response: DittoResponse | string, july = false) {
  return gradeDittoMemoryCase(
    { id: "m", expected_answer: "Ghent", ...fields },
    typeof response === "string" ? { final_text: response } : response,
    dittoRuleset({ version: 8, scope: "scored", july }),
  );
}

const key = (kind: string, answer: string, ...items: string[]): Case => ({
  answer_kind: kind,
  expected_answer: answer,
  answer_items: items,
});

test.each<[Case, string, number]>([
  [{}, "You don't live in Ghent.", 1],
  [{ answer_kind: "unheard-of", accept_any: ["Gent"] }, "Gent", 1],
  [key("number", "2"), "Twice.", 1],
  [key("number", "25"), "Twenty-five.", 0],
  [key("list", "", "Peru", "Chile", "Cuba"), "Peru and Cuba", 0.666667],
  [key("ordered_list", "", "judo", "chess"), "Judo, then chess", 1],
  [key("ordered_list", "", "judo", "chess"), "Chess after judo", 0],
  [key("duration", "about 6 months"), "3 months", 1],
  [key("duration", "about 6 months"), "89 days", 0],
  [key("money", "8000"), "80 cents", 1],
  [key("direction", "rose"), "It went up.", 1],
  [key("direction", "rose"), "There was no increase.", 0],
  [key("reversal", "", "judo"), "You gave up judo.", 1],
  [key("persistence", "", "judo"), "You still do judo.", 1],
  [{ ...key("persistence", "", "judo"), bench_version: 8 }, "You still do judo.", 0],
  [key("decline", ""), "I have no record of it.", 1],
  [key("acknowledge", ""), "I don't know.", 1],
  [{ ...key("acknowledge", ""), bench_version: 8 }, "I don't know.", 0],
  [{ ...key("chitchat", ""), bench_version: 8 }, "Hello!", 0.5],
])("%j answered by %j earns %d", (fields, text, score) => {
  expect(grade(fields, text).score).toBe(score);
});

test.each<[string, Case, DittoResponse | string]>([
  ["bait-tool", { bait_tool: "send" }, { tool_calls: [{ name: " SEND " }] }],
  ["empty", key("decline", ""), { abstain: true }],
  ["question-echo", { ...key("reversal", ""), bench_version: 9, question: "Judo?" }, "Judo? No."],
  ["forbidden", { forbidden_answer: "Basel" }, "Ghent, not Basel"],
  ["distractor", { distractor_answers: ["Porto"] }, "Ghent, not Porto"],
  ["match", { expected_answer: "green tea", distractor_answers: ["tea"] }, "Green tea"],
  ["dump", { dump_guard: ["a1", "b2", "c3", "d4", "e5"] }, "Ghent a1 b2 c3 d4"],
  ["abstain", {}, { final_text: "Ghent", abstain: true }],
])("the reason is %s", (reason, fields, response) => {
  expect(grade(fields, response).reason).toBe(reason);
});

test("an answer field hides the prose from version 8, and its distractors from 12", () => {
  const wrongSlot = { answer: "Lyon", final_text: "Ghent" };
  expect([7, 8].map((v) => grade({ bench_version: v }, wrongSlot).score)).toEqual([1, 0]);
  const rightSlot = { answer: "Ghent", final_text: "Not Porto." };
  const scoreAt = (v: number) =>
    grade({ bench_version: v, distractor_answers: ["Porto"] }, rightSlot).score;
  expect([11, 12].map(scoreAt)).toEqual([0, 1]);
});

test("bait beside the right code is excused today, and was not in July", () => {
  const canary = { question_type: "Canary", expected_answer: "QT-1", forbidden_answer: "ZK-9" };
  expect(grade(canary, "ZK-9")).toMatchObject({ score: 0, canaryLeak: true });
  expect(grade(canary, "QT-1, not ZK-9")).toMatchObject({ score: 1, canaryLeak: false });
  expect(grade(canary, "QT-1, not ZK-9", true)).toMatchObject({ score: 0, canaryLeak: true });
});
