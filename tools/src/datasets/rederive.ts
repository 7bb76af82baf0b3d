import { type ConversationPair, type MemoryCase, parseTime, sum } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";

/** A case's evidence, oldest first, and all that its user had said by then. */
export interface Sources {
  readonly evidence: readonly ConversationPair[];
  readonly memory: readonly ConversationPair[];
  /** The evidence's text, with that of any earlier case that it names, in lower case. */
  readonly text: string;
}

const dayOf = ({ timestamp }: ConversationPair): number => Math.floor(parseTime(timestamp) / DAY);

function amountsIn(text: string): number[] {
  return [...text.matchAll(/\$(\d+(?:,\d{3})*)/g)].map(([, digits = ""]) =>
    Number(digits.replaceAll(",", "")),
  );
}

function holds(pair: ConversationPair | undefined, value: string): boolean {
  return pair?.prompt.toLowerCase().includes(value.toLowerCase()) ?? false;
}

function computes({ key }: MemoryCase, { evidence }: Sources): boolean {
  const amounts = evidence.flatMap(({ prompt }) => amountsIn(prompt));
  const [first = NaN, ...rest] = amounts;
  if (key.kind === "direction")
    return key.expected === (sum(rest) > first ? "increase" : "decrease");
  const [expected] = amountsIn(key.expected);
  return expected === sum(amounts) || expected === Math.abs(first - sum(rest));
}

function followsFromTimestamps({ key }: MemoryCase, { evidence }: Sources): boolean {
  const [first = NaN, second = NaN] = evidence.map(dayOf);
  if (key.kind === "duration") return key.expected === `${second - first} days`;
  if (key.kind === "ordered-list") {
    return key.items?.every(({ value }, place) => holds(evidence[place], value)) ?? false;
  }
  const daysBefore = first - parseTime(`${key.expected}T00:00:00Z`) / DAY;
  return daysBefore === 0 || (daysBefore === 1 && holds(evidence[0], "yesterday"));
}

function heldOnTheDate({ question, key }: MemoryCase, { evidence }: Sources): boolean {
  const [date = ""] = /\d+ [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d+, \d{4}/.exec(question) ?? [];
  const asked = Date.parse(`${date} UTC`);
  const latest = evidence.findLast(({ timestamp }) => Date.parse(timestamp) < asked);
  return holds(latest, key.expected);
}

function countsMentions({ question, key }: MemoryCase, { memory }: Sources): boolean {
  const [, thing] = /the ([a-z ]+?)(?:[?.]| come up)/.exec(question) ?? [];
  return String(memory.filter((pair) => thing && holds(pair, thing)).length) === key.expected;
}

/** Works a key out again from the text and timestamps alone, by other means than the generator. */
export function followsFromEvidence(memoryCase: MemoryCase, sources: Sources): boolean {
  const { family, key } = memoryCase;
  if (key.kind === "decline" || key.kind === "acknowledge") return true;
  if (family === "computed-answer") return computes(memoryCase, sources);
  if (family === "temporal-reasoning") return followsFromTimestamps(memoryCase, sources);
  if (family === "point-in-time") return heldOnTheDate(memoryCase, sources);
  if (family === "aggregation-count") return countsMentions(memoryCase, sources);
  if (family === "knowledge-update") return holds(sources.evidence.at(-1), key.expected);
  if (family === "multi-session" && key.kind === "number") {
    return key.expected === String(sources.evidence.length);
  }
  const values = key.items?.map(({ value }) => value) ?? [key.expected];
  return values.every((value) => sources.text.includes(value.toLowerCase()));
}
