import type { Random } from "@tallyproof/core";
import { dollars, MONTHS, words } from "../engine/english.js";
import type { MemoryDraft, Scene, Wording } from "../family.js";
import { claimFor, claimOwner, type Owner, sayOf } from "./people.js";
import { OUTINGS } from "./values.js";

/** A kind of one-off fact about a person and a thing, such as what they paid for it. */
export interface Detail {
  /** The answer kind that reads its values. */
  readonly kind: string;
  readonly topic: string;
  readonly things: readonly string[];
  /** With the owner's agreement, `<thing>` and `<value>`. */
  readonly statements: Wording;
  readonly questions: Wording;
  draw(random: Random): string;
}

export const PRICE: Detail = {
  kind: "money",
  topic: "Purchases",
  things: words(`
    armchair, tent, mattress, camera, lawnmower, wetsuit, projector, sewing machine, dishwasher,
    turntable, suitcase, overcoat, hammock, microscope, rocking horse, espresso machine`),
  statements: [
    "<who> paid <value> for <a thing>{ the other day| in the sales|}",
    "<whose> new <thing> came to <value>{, delivery included|}",
    "<who> splashed out on <a thing>, and <value> was the damage",
    "<value> is what <who> ended up paying for <a thing>",
  ],
  questions: [
    "how much did <who> pay for the <thing>?",
    "what did <whose> <thing> cost{, again|}?",
    "do you {know|recall} what <who> spent on that <thing>?",
    "I'm {comparing prices|doing some sums}. How much was <whose> <thing>?",
  ],
  draw: (random) => dollars(random.int(85, 1900)),
};

export const TALLY: Detail = {
  kind: "number",
  topic: "Collections",
  things: words(`
    postcards, vinyl records, fossils, comics, fridge magnets, old maps, thimbles, marbles, seashells,
    cookbooks, enamel badges, toy soldiers`),
  statements: [
    "<who> counted <their> <thing> and there are <value> of them",
    "<whose> hoard of <thing> stands at <value>{, believe it or not|}",
    "<who> <have> <value> <thing>{ now|, all in boxes}",
    "it turns out <who> own<s> <value> <thing>",
  ],
  questions: [
    "how many <thing> <does> <who> have?",
    "what's the size of <whose> collection of <thing>?",
    "what number of <thing> did I say <who> had?",
    "{can|could} you tell me how many <thing> <who> own<s>?",
  ],
  draw: (random) => String(random.int(35, 480)),
};

export const YEARLY_DATE: Detail = {
  kind: "date",
  topic: "Special days",
  things: words("birthday, wedding anniversary, name day, work anniversary"),
  statements: [
    "<whose> <thing> falls on <value>{, and I always forget|}",
    "<value> is <whose> <thing>, so I should plan something",
    "every year on <value> <who> celebrate<s> <their> <thing>",
    "I must keep <value> free, as it's <whose> <thing>",
  ],
  questions: [
    "when is <whose> <thing>?",
    "on what date <does> <who> celebrate <their> <thing>?",
    "what's the date of <whose> <thing>{, again|}?",
    "I'm filling in a wall planner. Which day of the year is <whose> <thing>?",
  ],
  draw: (random) => `${random.int(1, 28)} ${random.pick(MONTHS)}`,
};

export const OUTING: Detail = {
  kind: "activity",
  topic: "Time off",
  things: words(
    "long weekend, midsummer break, spring holiday, sabbatical, half-term, winter break",
  ),
  statements: [
    "<who> spent the <thing> <value>{ and loved it|, of all things|}",
    "the whole of <whose> <thing> went on <value>",
    "<value> took up most of <whose> <thing>",
    "<who> used the <thing> to do some <value>",
  ],
  questions: [
    "what did <who> spend the <thing> doing?",
    "how did <who> pass the time during the <thing>?",
    "what was <who> up to over the <thing>?",
    "which activity filled <whose> <thing>?",
  ],
  draw: (random) => random.pick(OUTINGS),
};

/** Tells one detail, and returns the pair's id. */
export function tellDetail(
  scene: Scene,
  detail: Detail,
  { owner, thing }: { readonly owner: Owner; readonly thing: string },
  value: string,
): string {
  // A figure is no sign of dumping: an honest answer may hold the same one by chance.
  const isWord = detail.kind === "value" || detail.kind === "activity";
  const statement = sayOf(scene, owner, detail.statements, { thing, value });
  return scene.tell(statement, { topic: detail.topic, value: isWord ? value : undefined });
}

/** Tells a detail and somebody else's for the same thing, and asks for the first. */
export function detailCase(scene: Scene, detail: Detail, self = false): MemoryDraft {
  const matter = claimFor(scene, detail.things, String, self);
  const { owner, thing } = matter;
  const expected = detail.draw(scene.random);
  let decoy = expected;
  while (decoy === expected) decoy = detail.draw(scene.random);
  tellDetail(scene, detail, { owner: claimOwner(scene, thing), thing }, decoy);
  return {
    question: sayOf(scene, owner, detail.questions, { thing }),
    key: { kind: detail.kind, expected, decoys: [decoy] },
    evidence: [tellDetail(scene, detail, matter, expected)],
  };
}
