import { InputError, type Random } from "@tallyproof/core";
import { words } from "../engine/english.js";
import type { Person, Scene, Slots, Wording } from "../family.js";

const CAST_SIZE = 48;
const ATTEMPTS = 10_000;

// None is also a common word, a place or a month, which would confuse a question.
export const WOMEN = words(`
  Mara, Ingrid, Priya, Noor, Yuki, Amara, Beatriz, Celeste, Dagny, Elif, Farah, Greta, Hana, Imogen,
  Jasleen, Keiko, Leila, Marisol, Nadia, Odile, Paloma, Renata, Saoirse, Tamsin, Ulla, Vesna, Wanjiru,
  Ximena, Yasmin, Zofia, Anouk, Bronwen, Chiara, Delphine, Esme, Freya, Gwen, Helga, Ines, Jolene,
  Katya, Lucia, Maeve, Nkechi, Oksana, Petra, Rosalind, Sunita`);
export const MEN = words(`
  Tobias, Kwame, Rafael, Dmitri, Anselm, Bashir, Callum, Darius, Emeka, Fergus, Gustavo, Hamish, Idris,
  Joaquin, Kenji, Lars, Mateo, Nikhil, Osman, Pavel, Quentin, Ronan, Soren, Tariq, Ulrich, Vikram,
  Wendell, Xavier, Yusuf, Zoltan, Anders, Bruno, Cormac, Desmond, Elias, Florian, Gideon, Hiroshi,
  Ivan, Jonas, Kofi, Lorenzo, Magnus, Nestor, Otto, Pascal, Ruben, Stefan`);

const INTRODUCTIONS = words(`
  my friend #, my cousin #, my old classmate #, my pen pal #, my good friend #, my old flatmate #,
  my school friend #, my former colleague #`);

export function drawCast(random: Random): Person[] {
  return random.sample([...WOMEN, ...MEN], CAST_SIZE).map((name) => ({
    name,
    introduction: random.pick(INTRODUCTIONS).replace("#", name),
    pronoun: WOMEN.includes(name) ? "she" : "he",
  }));
}

/** Whom a fact is about: someone in the cast, or the user who is speaking. */
export type Owner = Person | "self";

const FIRST_PERSON: Slots = {
  who: "I",
  whom: "me",
  whose: "my",
  they: "I",
  their: "my",
  is: "am",
  does: "do",
  have: "have",
  s: "",
  es: "",
};

/** Slots that make one template agree with any owner: `<who> <does>n't mind <their> job`. */
export function agreement(owner: Owner, name?: string): Slots {
  if (owner === "self") return FIRST_PERSON;
  const who = name ?? owner.name;
  const they = owner.pronoun;
  const their = they === "she" ? "her" : "his";
  const whose = `${who}'s`;
  return {
    who,
    whom: who,
    whose,
    they,
    their,
    is: "is",
    does: "does",
    have: "has",
    s: "s",
    es: "es",
  };
}

/** Writes a wording about `owner`. */
export function sayOf(scene: Scene, owner: Owner, wording: Wording, slots: Slots = {}): string {
  return scene.say(wording, agreement(owner), slots);
}

/**
 * Reserves one of `things` for one owner, so that no other scene tells another story of it. The
 * owner is the user if `self`, and otherwise someone in the cast.
 */
export function claimFor<Thing>(
  scene: Scene,
  things: readonly Thing[],
  nameOf: (thing: Thing) => string,
  self = false,
): { readonly owner: Owner; readonly thing: Thing } {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const owner = self ? "self" : scene.random.pick(scene.cast);
    const thing = scene.random.pick(things);
    if (claimOf(scene, owner, nameOf(thing))) return { owner, thing };
  }
  throw new InputError("NOTHING_FRESH", "Every matter is taken. Lower the quotas.");
}

/** Reserves a matter of one owner's, if it is free. */
export function claimOf(scene: Scene, owner: Owner, matter: string): boolean {
  return scene.claim(`${owner === "self" ? owner : owner.name}: ${matter}`);
}

/** Someone in the cast for whom `matter` was free, and is now reserved. */
export function claimOwner(scene: Scene, matter: string): Owner {
  return claimFor(scene, [matter], String).owner;
}
