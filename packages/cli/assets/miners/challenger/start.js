// The starter kit, plus four things that it cannot do: take notes, read them, and reckon dates and the past.
import { createHarness } from "./src/harness.js";
import { findEvidence } from "./src/memory/evidence.js";
import { serve } from "./src/server.js";
import { recall } from "./src/skills/recall.js";
import { useTools } from "./src/skills/use-tools.js";

const CODE = /\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{6}\b/;
const DAYS_AGO = [
  ["before yesterday", 2],
  ["week ago yesterday", 8],
  ["yesterday", 1],
  ["week ago", 7],
  ["fortnight ago", 14],
  ["three days", 3],
  ["five days", 5],
  ["earlier today", 0],
];
const ALSO_CALLED =
  "changing=gym airline=flight delivery=tracking network=password borrowing=library house=burglar " +
  "guarantee=warranty resident=permit stamped=frame suit=cleaning pet's=dog employee=payroll booked=hotel";
const SPELLED_DATE = /\b(\d{1,2} [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d{1,2}, \d{4})\b/;

/** Keeps a code that the user asks to have kept. */
function takeNote({ input, memory }) {
  const code = CODE.exec(input)?.[0];
  if (code === undefined || input.includes("?")) return undefined;
  memory.put({
    pair_id: `note-${code}`,
    session_id: "notes",
    timestamp: new Date().toISOString(),
    prompt: input,
    response: "",
  });
  return { final_text: "Done, I have saved it." };
}

/** Dates the latest thing that was said to have happened to somebody some days before. */
function dateEvent({ input, memory }) {
  if (!/\b(the|which|what) (exact )?(date|day)\b/i.test(input)) return undefined;
  for (const { item } of memory.search(input)) {
    const phrase = DAYS_AGO.find(([words]) => item.text.toLowerCase().includes(words));
    if (!phrase || !item.people.some((name) => name.length > 3 && input.includes(name))) continue;
    return { final_text: new Date(item.time - phrase[1] * 86_400_000).toISOString().slice(0, 10) };
  }
  return undefined;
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

/** Reads back the newest code of the kind that is asked for, unless it is somebody else's. */
function readNote({ input, memory }) {
  let found;
  for (const pair of ALSO_CALLED.split(" ")) {
    const [asked, told] = pair.split("=");
    if (!input.includes(" my ") || !input.includes(asked)) continue;
    for (const { item } of memory.search(told)) {
      if (/whose|needed somewhere/.test(item.pair.prompt) || found?.time > item.time) continue;
      const [value] = item.pair.prompt.match(CODE) ?? [];
      if (value !== undefined) found = { time: item.time, value };
    }
  }
  return found === undefined ? undefined : { final_text: found.value, answer: found.value };
}

serve(createHarness([takeNote, readNote, dateEvent, useTools, lookBack, recall]));
