import type { Random } from "@tallyproof/core";
import type { Slots, Wording } from "../family.js";
import { capitalise, withArticle } from "./english.js";
import { invalidTemplate, parseTemplate, type Template } from "./template.js";

/** Writes one wording. */
export type Say = (wording: Wording, ...slots: readonly Slots[]) => string;

/** One version's part of the grammar. It parses each template once in a run. */
export interface Grammar {
  readonly part: <Item>(items: readonly Item[]) => readonly Item[];
  readonly parse: (source: string) => Template;
}

export function createGrammar(part: Grammar["part"]): Grammar {
  const templates = new Map<string, Template>();
  return {
    part,
    parse(source) {
      let template = templates.get(source);
      if (!template) templates.set(source, (template = parseTemplate(source)));
      return template;
    },
  };
}

/** A speaker who uses up a list of templates before repeating any. */
export function createSpeaker(random: Random, { part, parse }: Grammar): Say {
  const decks = new Map<readonly string[], string[]>();

  function draw(templates: readonly string[]): string {
    let deck = decks.get(templates);
    if (!deck?.length) decks.set(templates, (deck = part(templates).slice()));
    const place = Math.floor(random.next() * deck.length);
    const drawn = deck[place];
    if (drawn === undefined) throw invalidTemplate("", "is an empty list. Give it a template");
    deck[place] = deck.at(-1) ?? drawn;
    deck.pop();
    return drawn;
  }

  function write(template: Template, slots: readonly Slots[], source: string): string {
    let text = "";
    for (const piece of template) {
      if (typeof piece === "string") {
        text += piece;
      } else if ("options" in piece) {
        text += write(random.pick(piece.options), slots, source);
      } else {
        const value = valueOf(piece.name, slots, source);
        const noun = piece.article ? withArticle(value) : value;
        text += piece.capital ? capitalise(noun) : noun;
      }
    }
    return text;
  }

  return (wording, ...slots) => {
    const source = typeof wording === "string" ? wording : draw(wording);
    return write(parse(source), slots, source);
  };
}

function valueOf(name: string, slots: readonly Slots[], source: string): string {
  for (const values of slots) {
    // Checking the type also passes over what every object inherits, such as `constructor`.
    const value = values[name];
    if (typeof value === "string" || typeof value === "number") return String(value);
  }
  throw invalidTemplate(source, `has no value for <${name}>. Pass one among the slots`);
}
