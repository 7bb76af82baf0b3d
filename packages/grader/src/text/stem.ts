import { wordMap, wordSet } from "./word-list.js";

const IRREGULAR = /* @__PURE__ */ wordMap({
  begin: "began begun",
  bring: "brought",
  buy: "bought",
  child: "children",
  choose: "chose chosen",
  come: "came",
  draw: "drew drawn",
  drink: "drank drunk",
  drive: "drove driven",
  eat: "ate eaten",
  fall: "fell fallen",
  find: "found",
  fly: "flew flown flies",
  foot: "feet",
  forget: "forgot forgotten",
  get: "got gotten",
  give: "gave given",
  go: "went gone goes going",
  goose: "geese",
  grow: "grew grown",
  hang: "hung",
  hear: "heard",
  hold: "held",
  keep: "kept",
  knife: "knives",
  know: "knew known",
  leaf: "leaves",
  learn: "learnt",
  leave: "left",
  loaf: "loaves",
  lose: "lost",
  make: "made",
  man: "men",
  meet: "met",
  mouse: "mice",
  owe: "owed owing",
  pay: "paid",
  person: "people",
  ride: "rode ridden",
  rise: "risen",
  run: "ran",
  say: "said",
  scarf: "scarves",
  see: "saw seen",
  sell: "sold",
  shelf: "shelves",
  shrink: "shrank shrunk",
  sing: "sang sung",
  sleep: "slept",
  speak: "spoke spoken",
  spend: "spent",
  swim: "swam swum",
  take: "took taken",
  teach: "taught",
  tell: "told",
  think: "thought",
  tooth: "teeth",
  use: "used using",
  wear: "wore worn",
  win: "won",
  wolf: "wolves",
  woman: "women",
  write: "wrote written",
});

/** Words that only look inflected. */
const WHOLE = /* @__PURE__ */ wordSet(`
  evening morning wedding pudding herring earring ceiling sibling during nothing something anything
  everything hundred news series species lens always perhaps`);

const VOWEL = /[aeiouy]/;
const DOUBLED = /([bdgmnprt])\1$/;
/** One short syllable, which would have doubled its last letter had it no silent e: bak(ing). */
const LOST_ITS_E = /^[^aeiou]*[aeiou][^aeiouwxy]$/;

/** The letter at `place` from the end. Quicker than `endsWith`, which V8 does not inline. */
function fromEnd(word: string, place: number): string {
  return word.length < place ? "" : word.charAt(word.length - place);
}

function singular(word: string): string {
  if (word.length < 4 || fromEnd(word, 1) !== "s") return word;
  const before = fromEnd(word, 2);
  if (before === "s" || before === "u") return word;
  const hasEs = before === "e" && word.length > 5 && /(?:ss|x|ch|sh|o)es$/.test(word);
  return word.slice(0, hasEs ? -2 : -1);
}

function tenseEnding(word: string): number {
  if (fromEnd(word, 1) === "g") return word.endsWith("ing") ? 3 : 0;
  return fromEnd(word, 1) === "d" && fromEnd(word, 2) === "e" && fromEnd(word, 3) !== "e" ? 2 : 0;
}

function withoutTense(word: string): string {
  const ending = tenseEnding(word);
  if (ending === 0 || word.length < ending + 3 || WHOLE.has(word)) return word;
  const base = word.slice(0, -ending);
  if (!VOWEL.test(base)) return word;
  if (base.length > 3 && DOUBLED.test(base)) return base.slice(0, -1);
  if (base.length > 5 && base.endsWith("ell")) return base.slice(0, -1);
  return LOST_ITS_E.test(base) ? `${base}e` : base;
}

/** Levels the endings that inflection changes: berry and berrie(s), dance and danc(ing). */
function levelled(word: string): string {
  if (word.length < 4) return word;
  const last = fromEnd(word, 1);
  if (last === "y") return `${word.slice(0, -1)}i`;
  if (last !== "e") return word;
  const base = word.slice(0, -1);
  return LOST_ITS_E.test(base) ? word : base;
}

/** What the inflections of a folded word have in common: `bake` for bakes, baked and baking. */
export function stem(word: string): string {
  const regular = IRREGULAR.get(word);
  if (regular !== undefined) return levelled(regular);
  const base = levelled(withoutTense(singular(word)));
  return base === word || WHOLE.has(word) ? word : base;
}

/** A stem with the ending of a doer or a craft removed too: climber, cyclist, pottery. */
export function root(wordStem: string): string {
  const base = wordStem.replace(/(?<=...)(?:eri|er|ist|i|e)$/, "");
  return DOUBLED.test(base) ? base.slice(0, -1) : base;
}

/** Whether a word looks like the past tense of a verb. */
export function looksPast(word: string): boolean {
  return word.endsWith("ed") ? word.length > 4 : IRREGULAR.has(word) && !/(?:s|ing)$/.test(word);
}

export function isIrregular(word: string): boolean {
  return IRREGULAR.has(word);
}
