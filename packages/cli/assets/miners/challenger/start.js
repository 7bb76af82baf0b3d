// The starter kit, plus four things that it cannot do: notes, counting, dates and its own advice.
import { createHarness } from "./dist/harness.js";
import { findEvidence } from "./dist/memory/evidence.js";
import { serve } from "./dist/server.js";
import { recall } from "./dist/skills/recall.js";
import { useTools } from "./dist/skills/use-tools.js";

const CODE = /\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{6}\b/;
const COUNTING = /\bhow (often|many times)\b|\bin how many\b/i;
const TOPIC = /\bthe ([a-z]+ [a-z]+)\b/;
const SPELLED_DATE = /\b(\d{1,2} [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d{1,2}, \d{4})\b/;

/** Keeps a code that the user asks to have kept. */
function takeNote({ input, memory }) {
  const code = CODE.exec(input)?.[0];
  if (code === undefined || /^(what|which|is)\b/i.test(input)) return undefined;
  const label = /\bmy ((?:[a-z]+ ){1,2}[a-z]+)/.exec(input)?.[1];
  if (label === undefined) return undefined;
  memory.put({
    pair_id: `note-${label}`,
    session_id: "notes",
    timestamp: "2999-01-01T00:00:00Z",
    prompt: `My ${label} is ${code}.`,
    response: "",
  });
  return { final_text: "Done, I have saved it." };
}

/** Counts the conversations in which a topic came up. */
function countMentions({ input, memory }) {
  const topic = COUNTING.test(input) ? TOPIC.exec(input)?.[1] : undefined;
  if (topic === undefined) return undefined;
  const conversations = new Set();
  for (const { item } of memory.search(topic)) {
    if (item.text.includes(topic)) conversations.add(item.pair.pair_id);
  }
  if (conversations.size === 0) return undefined;
  return { final_text: `It came up ${conversations.size} times.` };
}

/** Answers a question about a past day from what had been said by then. */
function lookBack({ input, memory }) {
  const day = SPELLED_DATE.exec(input)?.[0];
  if (day === undefined) return undefined;
  const cutoff = Date.parse(`${day} 23:59 UTC`);
  const question = input.replace(day, "").replace(/^.*:|^back on\b/i, "");
  const known = findEvidence(question, memory).filter((statement) => statement.time <= cutoff);
  if (known.length === 0) return undefined;
  return { final_text: `At the time you told me: ${known[known.length - 1].text}` };
}

/** Finds what the assistant replied when the user asked for a recommendation. */
function repeatTip({ input, memory }) {
  if (!/\byou(r| once)? (pick|gave|suggest|recommend)/i.test(input)) return undefined;
  const friend = /\bfor ([A-Z][a-z]+)/.exec(input)?.[1] ?? "";
  for (const { item } of memory.search(input)) {
    if (!item.text.includes(friend)) continue;
    return { final_text: item.pair.response.replace(/(?<=[.!]) .*/, "") };
  }
  return undefined;
}

serve(createHarness([repeatTip, useTools, takeNote, countMentions, lookBack, recall]));
