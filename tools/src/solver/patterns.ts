import { type Attribute, MEN, parseTemplate, type Template, WOMEN } from "./generator-source.js";
import type { Table } from "./harvest.js";

/** A text that a table could have written, taken apart again. */
export interface Parse {
  readonly slots: Readonly<Record<string, string | undefined>>;
  /** The first name of whom it is about. Absent for the user. */
  readonly owner: string | undefined;
  /** How many characters the template itself accounts for. */
  readonly fit: number;
}

/** Every way in which one table could have written some whole sentences of a text. */
export type Parser = (text: string) => Parse[];

const escape = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
const anyOf = (values: Iterable<string>): string => [...values].map(escape).join("|");

const NAMES = anyOf([...WOMEN, ...MEN]);
const NAME = new RegExp(`\\b(?:${NAMES})\\b`);
const PERSON = `I|me|(?:my (?:\\w+ ){1,2})?(?:${NAMES})`;
const WITHIN_SENTENCE = "(?:[^.?!:]|[.:]\\S)+?";
const SENTENCE_START = "(?<=^|[.?!:] )";
const SENTENCE_END = '(?:(?<=[.?!]"?)|\\.)(?= |$)';

const AGREEMENT = new Map(
  Object.entries({
    who: PERSON,
    whom: PERSON,
    whose: `my|(?:${PERSON})'s`,
    they: "I|she|he",
    their: "my|her|his",
    is: "am|is",
    does: "do|does",
    have: "have|has",
    s: "s?",
    es: "(?:es)?",
  }),
);

/** The first of the generator's first names in a text. */
export function nameIn(text: string): string | undefined {
  return NAME.exec(text)?.[0];
}

/** The regular expression that accepts what `template` writes. `slot` gives each slot's part. */
function invert(template: Template, slot: (name: string) => string): string {
  const pieces = template.map((piece) => {
    if (typeof piece === "string") return escape(piece);
    if ("options" in piece) {
      return `(?:${piece.options.map((option) => invert(option, slot)).join("|")})`;
    }
    return (piece.article ? "an? " : "") + slot(piece.name);
  });
  return pieces.join("");
}

/** If no filler was seen just once, hardly any is unseen, and the slot takes only those. */
function slotPattern({ fillers }: Table, name: string): string {
  const counts = fillers.get(name) ?? new Map<string, number>();
  const closed = ![...counts.values()].includes(1);
  return AGREEMENT.get(name) ?? (closed ? anyOf(counts.keys()) : WITHIN_SENTENCE);
}

/** The slots that always had one value: a template may imply them without naming them. */
function constantsOf({ fillers }: Table): Record<string, string | undefined> {
  const constant = [...fillers].filter(([name, { size }]) => size === 1 && !AGREEMENT.has(name));
  return Object.fromEntries(constant.map(([name, counts]) => [name, [...counts.keys()][0]]));
}

function templateParser(table: Table, source: string): Parser {
  const names: string[] = [];
  const body = invert(parseTemplate(source), (name) => {
    names.push(name);
    return `(${slotPattern(table, name)})`;
  });
  const pattern = new RegExp(SENTENCE_START + body + SENTENCE_END, "gi");
  const constants = constantsOf(table);
  // `matchAll` copies the pattern at each call, which costs far more than a failed search.
  return (text) =>
    (text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)]).map(([whole, ...captures]) => ({
      slots: { ...constants, ...Object.fromEntries(names.map((name, at) => [name, captures[at]])) },
      owner: nameIn(whole),
      fit: whole.length - captures.join("").length,
    }));
}

/** Runs a table backwards. */
export function parserOf(table: Table): Parser {
  const parsers = table.templates.map((source) => templateParser(table, source));
  return (text) => parsers.flatMap((parse) => parse(text));
}

/** Reads the value out of a predicate such as "lives in Ghent", if it is one of this attribute's. */
export function valueReader(attribute: Attribute): (predicate: string) => string | undefined {
  const { predicates, spoken = "<value>", values } = attribute;
  const it = invert(parseTemplate(spoken), () => `(${values ? anyOf(values) : "\\w+"})`);
  const slot = (name: string): string => `(?:${AGREEMENT.get(name) ?? it})`;
  const patterns = predicates.map((each) => new RegExp(`^${invert(parseTemplate(each), slot)}$`));
  return (predicate) => patterns.map((pattern) => pattern.exec(predicate)?.[1]).find(Boolean);
}
