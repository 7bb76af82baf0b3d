import type { Scene, Slots, TellOptions, Wording } from "../family.js";
import { type Attribute, ATTRIBUTES } from "./attributes.js";
import { agreement, claimFor, type Owner } from "./people.js";

/** One attribute of one person. It belongs to one scene, so it has one story. */
export interface Matter {
  readonly owner: Owner;
  readonly attribute: Attribute;
}

/** A matter and one value for it, true or not. */
export interface Fact extends Matter {
  readonly value: string;
  /** The value as it is said: `Dr Okafor`, `an oboe`. */
  readonly spoken: string;
}

const STATEMENTS = [
  "<who> <holds>{, by the way|, for what it's worth|}",
  "{in case it ever comes up|for future reference}, <who> <holds>",
  "I may {have said this before|be repeating myself}, but <who> <holds>",
  "<who> <holds> and <have> no complaints{ so far|}",
  "it came up {over lunch|at dinner|on a call} that <who> <holds>",
  "{these days|at the moment} <who> <holds>{, which works out nicely|}",
  "<who> <holds>, which {surprises some people|seems to work well}",
  "I was {telling someone|explaining to a visitor} {earlier|this morning} that <who> <holds>",
  "{just so you have the context|for a bit of context}, <who> <holds>",
  "did I ever mention that <who> <holds>?",
  "you might as well know that <who> <holds>",
  "<who> <holds>, {true to form|same as ever}",
  "{funnily enough|as it happens}, <who> <holds>",
  "I had to write on a form {today|earlier} that <who> <holds>",
  "<who> <holds>, {as anyone could tell you|as half the street knows}",
  "a neighbour was {surprised|amused} to hear that <who> <holds>",
];

export const QUESTIONS: readonly string[] = [
  "<which> <does> <who> <hold>?",
  "{remind me|tell me again} <which> <who> <holds>.",
  "do you {remember|recall} <which> <who> <holds>?",
  "{it's slipped my mind|I'm drawing a blank}: <which> is it that <who> <holds>?",
  "{quick one|help me out}: <which> <does> <who> <hold>, again?",
  "going by {our chats|what I've told you}, <which> <does> <who> <hold>?",
  "I {need|want} to know <which> <who> <holds>. {Can you check|Have you got that}?",
  "{can|could} you tell me <which> <who> <holds>?",
  "someone just asked me <which> <who> <holds>. What {do|should} I tell them?",
  "{any idea|have you a note of} <which> <who> <holds>?",
  "{did I ever say|have I mentioned} <which> <who> <holds>? If so, name it.",
  "I {ought to|should} know this, but <which> <does> <who> <hold>?",
];

/** Reserves a matter: the user's own if `self`, of the given attribute if there is one. */
export function claimMatter(
  scene: Scene,
  { self = false, attribute }: { self?: boolean; attribute?: Attribute } = {},
): Matter {
  const choices = attribute ? [attribute] : ATTRIBUTES;
  const { owner, thing } = claimFor(scene, choices, ({ noun }) => noun, self);
  return { owner, attribute: thing };
}

/** Gives a matter a value that differs from those of `others`. */
export function drawFact(scene: Scene, matter: Matter, others: readonly Fact[] = []): Fact {
  const { owner, attribute } = matter;
  const free = attribute.values?.filter((value) => others.every((fact) => fact.value !== value));
  const value = free ? scene.random.pick(free) : scene.coin();
  return { owner, attribute, value, spoken: scene.say(attribute.spoken ?? "<value>", { value }) };
}

/** How a fact is put into words. */
export interface Phrasing {
  /** Which of the version's two predicates: 0 is the plain one and 1 a paraphrase. Default 0. */
  readonly predicate?: number;
  /** What to call the owner. */
  readonly name?: string;
  /** Further slots. */
  readonly slots?: Slots;
}

/**
 * Writes a wording about a fact. Beside the owner's {@link agreement} it has the slots `<holds>`
 * ("lives in Ghent"), `<hold>` ("live in Ghent"), and `<which>`.
 */
export function phrase(
  scene: Scene,
  wording: Wording,
  fact: Matter & { readonly spoken?: string },
  { predicate = 0, name, slots = {} }: Phrasing = {},
): string {
  const { owner, attribute, spoken: it = "" } = fact;
  const template = scene.part(attribute.predicates)[predicate] ?? "";
  // A question leaves a gap where the value would stand.
  const shape = it === "" ? template.replace(" <it>", "") : template;
  const hold = scene.say(shape, { s: "", es: "", have: "have", it });
  const holds = owner === "self" ? hold : scene.say(shape, { s: "s", es: "es", have: "has", it });
  const which = `which ${attribute.noun}`;
  return scene.say(wording, agreement(owner, name), { hold, holds, which }, slots);
}

/** Writes a question about a matter. */
export function ask(
  scene: Scene,
  { owner, attribute }: Matter,
  wording: Wording = QUESTIONS,
  phrasing: Phrasing = {},
): string {
  return phrase(scene, wording, { owner, attribute }, phrasing);
}

/** Adds a fact to the haystack, as plainly true unless `wording` says otherwise. */
export function tellFact(
  scene: Scene,
  fact: Fact,
  options: TellOptions & Phrasing & { readonly wording?: Wording } = {},
): string {
  const { owner, attribute, value } = fact;
  const { wording = STATEMENTS, predicate, slots, day, secondUser } = options;
  const introduced = owner !== "self" && scene.random.chance(0.3);
  const name = introduced ? owner.introduction : undefined;
  const statement = phrase(scene, wording, fact, { predicate, name, slots });
  return scene.tell(statement, { topic: attribute.topic, value, day, secondUser });
}

/** Tells the same attribute of somebody else, as a near miss, and returns its value. */
export function tellNearMiss(
  scene: Scene,
  { attribute }: Matter,
  others: readonly Fact[],
  options: TellOptions = {},
): string {
  const nearMiss = drawFact(scene, claimMatter(scene, { attribute }), others);
  tellFact(scene, nearMiss, options);
  return nearMiss.value;
}
