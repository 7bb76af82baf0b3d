import { InputError, type Random } from "@tallyproof/core";
import type { Slots, Wording } from "../family.js";
import { partOf } from "../versions.js";
import { capitalise, withArticle } from "./english.js";

/** Writes one wording. */
export type Say = (wording: Wording, slots?: Slots) => string;

/** A speaker of one version's part of the grammar, who uses up a list before repeating from it. */
export function createSpeaker(random: Random, version: number): Say {
  const decks = new Map<readonly string[], string[]>();

  function draw(templates: readonly string[]): string {
    let deck = decks.get(templates);
    if (!deck?.length) decks.set(templates, (deck = partOf(templates, version)));
    const [template] = deck.splice(Math.floor(random.next() * deck.length), 1);
    if (template === undefined) throw invalidTemplate("", "is an empty list. Give it a template");
    return template;
  }

  return (wording, slots = {}) => {
    const template = typeof wording === "string" ? wording : draw(wording);
    return fillSlots(makeChoices(template, random), slots);
  };
}

/** Settles the innermost `{a|b}` first, until none is left. */
function makeChoices(template: string, random: Random): string {
  let text = template;
  for (let close = text.indexOf("}"); close >= 0; close = text.indexOf("}")) {
    const open = text.lastIndexOf("{", close);
    if (open < 0) throw invalidTemplate(template, 'has a "}" too many. Pair its braces');
    const choice = random.pick(text.slice(open + 1, close).split("|"));
    text = text.slice(0, open) + choice + text.slice(close + 1);
  }
  if (text.includes("{")) throw invalidTemplate(template, 'has a "{" too many. Pair its braces');
  return text;
}

/** Fills the slots of a template that holds no choices. */
export function fillSlots(template: string, slots: Slots): string {
  let text = "";
  let done = 0;
  for (let open = template.indexOf("<"); open >= 0; open = template.indexOf("<", done)) {
    const close = template.indexOf(">", open);
    const value = close < 0 ? undefined : slotText(template.slice(open + 1, close), slots);
    if (value === undefined) {
      const slot = close < 0 ? template.slice(open) : template.slice(open, close + 1);
      throw invalidTemplate(template, `has no value for ${slot}. Pass one among the slots`);
    }
    text += template.slice(done, open) + value;
    done = close + 1;
  }
  return text + template.slice(done);
}

function slotText(name: string, slots: Slots): string | undefined {
  if (Object.hasOwn(slots, name)) return String(slots[name]);
  const plainName = name.charAt(0).toLowerCase() + name.slice(1);
  if (plainName !== name) {
    const plain = slotText(plainName, slots);
    return plain === undefined ? undefined : capitalise(plain);
  }
  const noun = name.startsWith("a ") ? slotText(name.slice("a ".length), slots) : undefined;
  return noun === undefined ? undefined : withArticle(noun);
}

function invalidTemplate(template: string, problem: string): InputError {
  return new InputError("INVALID_TEMPLATE", `The wording ${JSON.stringify(template)} ${problem}.`);
}
