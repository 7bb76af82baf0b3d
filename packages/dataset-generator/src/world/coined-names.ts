import { InputError, type Random } from "@tallyproof/core";
import { words } from "../engine/english.js";

const BEGINNINGS = words(`
  Alder, Amber, Arden, Ash, Aster, Barrow, Bex, Birch, Bram, Briar, Calder, Carn, Cedar, Cinder, Clover,
  Cor, Crane, Dal, Darrow, Dun, Elder, Elm, Ember, Farrow, Fen, Fern, Finch, Gale, Garrow, Glen, Hal,
  Harrow, Hazel, Heron, Hollin, Iver, Kel, Kestrel, Lark, Linden, Lor, Maple, Marl, Merrin, Mor, Nor,
  Oak, Orrin, Osier, Pem, Quill, Raven, Rook, Rowan, Sable, Sedge, Sorrel, Tam, Tarn, Thorn, Tolle,
  Vale, Varn, Wester, Willow, Wren, Wyn, Yar`);
const ENDINGS = words(`
  bank, beck, bourne, bridge, brook, bury, by, cliff, combe, cote, crest, croft, dale, den, field, ford,
  gate, grove, haven, holm, hurst, leigh, mead, mere, mont, moor, point, port, ridge, shaw, side, stead,
  stone, ton, vale, view, wick, worth`);
const ATTEMPTS = 500;

/** A made-up proper name that `claim` grants. There are about 2,500, so none can be guessed. */
export function coinName(random: Random, claim: (name: string) => boolean): string {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const beginning = random.pick(BEGINNINGS);
    const ending = random.pick(ENDINGS);
    const stutters = beginning.toLowerCase() === ending || beginning.endsWith(ending.charAt(0));
    if (!stutters && claim(beginning + ending)) return beginning + ending;
  }
  throw new InputError("NOTHING_FRESH", "The coined names are used up. Lower the quota.");
}
