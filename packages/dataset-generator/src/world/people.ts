import type { Random } from "@tallyproof/core";
import { words } from "../engine/english.js";
import type { Person, Slots } from "../family.js";

const CAST_SIZE = 48;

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

/** The endings of a verb after "I", which are also those of its plain form. */
export const PLAIN_VERB: Slots = { s: "", es: "", have: "have" };
export const THIRD_PERSON_VERB: Slots = { s: "s", es: "es", have: "has" };

/** Slots that make one template agree with any owner: `<who> <does>n't mind`. */
export function agreement(owner: Owner, name?: string): Slots {
  if (owner === "self") {
    return { who: "I", whose: "my", they: "I", is: "am", does: "do", have: "have", s: "" };
  }
  const who = name ?? owner.name;
  return {
    who,
    whose: `${who}'s`,
    they: owner.pronoun,
    is: "is",
    does: "does",
    have: "has",
    s: "s",
  };
}
