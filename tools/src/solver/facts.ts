import { ATTRIBUTES } from "./generator-source.js";
import type { Memory } from "./memory.js";
import { nameIn, valueReader } from "./patterns.js";

/** Plain statements, changes and corrections. Denials and daydreams are simply never read. */
const TRUE_FACTS = ["for future reference", "there's been a change", "I misspoke"];
const ROLES = "when I talk about my <role>";
const DATE = /\d+ [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d+, \d{4}/;
const MILLISECONDS_A_DAY = 86_400_000;

const READERS = ATTRIBUTES.map((attribute) => ({
  asked: new RegExp(`\\bwhich ${attribute.noun}(?= )`, "i"),
  read: valueReader(attribute),
}));

function ownerIn(question: string, memory: Memory): string | undefined {
  const role = memory.said(ROLES).find(({ slots }) => question.includes(`my ${slots.role ?? ""} `));
  return nameIn(question) ?? role?.owner;
}

/** Answers "which city does Mara live in?", however it is wrapped, for today or a given date. */
export function recallFact(question: string, memory: Memory): string | undefined {
  const reader = READERS.find(({ asked }) => asked.test(question));
  if (!reader) return undefined;
  const owner = ownerIn(question, memory);
  const [date] = DATE.exec(question) ?? [];
  const until = date === undefined ? Infinity : Date.parse(`${date} UTC`) / MILLISECONDS_A_DAY;
  return memory
    .said(...TRUE_FACTS)
    .filter((statement) => statement.owner === owner && statement.day <= until)
    .map(({ slots }) => reader.read(slots.holds ?? ""))
    .findLast(Boolean);
}
