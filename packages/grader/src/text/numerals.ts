import { Pause, type Token, tokenAt, wordRunningOn } from "./token.js";

/** A number that starts at some token, and the token that it ends on. */
export interface Numeral {
  readonly value: number;
  readonly last: number;
  readonly ordinal?: boolean;
  /** The reading of `1.200` in which the point parts thousands. */
  readonly asThousands?: number;
}

function numbered(words: string, valueAt: (index: number) => number): [string, number][] {
  return words.split(/\s+/).map((word, index) => [word, valueAt(index)]);
}

const upToNinety = (index: number): number => (index <= 20 ? index : (index - 18) * 10);

const CARDINALS: ReadonlyMap<string, number> = /* @__PURE__ */ new Map(
  /* @__PURE__ */ numbered(
    `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
     sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety`,
    upToNinety,
  ),
);

const ORDINALS: ReadonlyMap<string, number> = /* @__PURE__ */ new Map(
  /* @__PURE__ */ numbered(
    `zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
     thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth
     fortieth fiftieth sixtieth seventieth eightieth ninetieth`,
    upToNinety,
  ),
);

const SCALES: ReadonlyMap<string, number> = /* @__PURE__ */ new Map([
  ["dozen", 12],
  ["hundred", 100],
  ["thousand", 1e3],
  ["grand", 1e3],
  ["k", 1e3],
  ["million", 1e6],
  ["mn", 1e6],
  ["billion", 1e9],
  ["bn", 1e9],
]);

/** No number has more groups of digits or more words than this, which keeps the reading linear. */
const LONGEST = 16;

/** The value of a number word below a hundred. */
export function cardinalOf(word: string): number | undefined {
  return CARDINALS.get(word);
}

/** Drops the error that binary fractions add to a product: 1.1 × 1000 is 1100. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Math.round(value * 1e9) / 1e9;
}

function isGroup(tokens: readonly Token[], index: number, separator: string): boolean {
  const { digits, gap, word } = tokenAt(tokens, index);
  if (!digits || gap !== separator) return false;
  // India groups in twos before the last three: 1,20,000.
  const next = tokenAt(tokens, index + 1);
  return word.length === 3 || (word.length === 2 && next.gap === "," && next.word === "000");
}

/** `1,200.50`, `1.200,50`, `1 200,50`, `1'200`, `5.0`, `3,5`. */
function digitsAt(tokens: readonly Token[], first: number): Numeral {
  let whole = tokenAt(tokens, first).word;
  let last = first;
  if (/(?:^|\s)\.$/.test(tokenAt(tokens, first).gap)) return { value: Number(`0.${whole}`), last };
  const separator = tokenAt(tokens, first + 1).gap;
  if (whole.length <= 3 && !whole.startsWith("0") && /^[,.' _]$/.test(separator)) {
    while (last - first < LONGEST && isGroup(tokens, last + 1, separator)) {
      whole += tokenAt(tokens, ++last).word;
    }
  }
  const { digits, gap, word } = tokenAt(tokens, last + 1);
  const after = tokenAt(tokens, last + 2);
  const endsThere = !(after.digits && after.gap === gap);
  const isPoint = gap === "." || (gap === "," && word.length <= 2);
  const inList = last === first && gap === "," && tokenAt(tokens, first).gap === ",";
  if (digits && isPoint && endsThere && !inList && (last === first || gap !== separator)) {
    return { value: Number(`${whole}.${word}`), last: last + 1 };
  }
  if (separator === "." && last === first + 1) {
    return { value: Number(whole) / 1000, last, asThousands: Number(whole) };
  }
  return { value: Number(whole), last };
}

/** `twenty-five`, `one thousand two hundred and six`, `twelve hundred`, `twenty-first`. */
function wordsAt(tokens: readonly Token[], first: number): Numeral | undefined {
  let total = 0;
  let group = 0;
  let last = first - 1;
  let room = 100;
  for (let index = first; index < first + LONGEST; index++) {
    const token = tokenAt(tokens, index);
    const afterThousands = token.pause === Pause.comma && group === 0 && total > 0;
    if (index > first && token.pause > Pause.space && !afterThousands) break;
    if (token.word === "and" && index > first && room === 100 && last === index - 1) continue;
    const scale = index > first && last === index - 1 ? SCALES.get(token.word) : undefined;
    const value = CARDINALS.get(token.word) ?? ORDINALS.get(token.word);
    if (scale !== undefined) {
      group *= scale;
      if (scale >= 1e3) [total, group] = [total + group, 0];
      room = 100;
    } else if (value !== undefined && value < room) {
      const ordinal = ORDINALS.has(token.word);
      if (token.word === "second" && index > first && token.gap !== "-") break;
      if (ordinal) return { value: total + group + value, last: index, ordinal };
      group += value;
      room = value >= 20 ? 10 : 0;
    } else if (
      value !== undefined &&
      value >= 10 &&
      index === first + 1 &&
      (group === 19 || group === 20)
    ) {
      // A year: "twenty fourteen".
      [group, room] = [group * 100 + value, value >= 20 ? 10 : 0];
    } else {
      break;
    }
    last = index;
  }
  return last < first ? undefined : withSpokenDecimals(tokens, { value: total + group, last });
}

function withSpokenDecimals(tokens: readonly Token[], whole: Numeral): Numeral {
  if (wordRunningOn(tokens, whole.last + 1) !== "point") return whole;
  let decimals = "";
  let last = whole.last + 1;
  while (decimals.length < LONGEST) {
    const digit = CARDINALS.get(wordRunningOn(tokens, last + 1));
    if (digit === undefined) break;
    decimals += String(digit);
    last++;
  }
  return decimals === "" ? whole : { value: Number(`${whole.value}.${decimals}`), last };
}

/** The fraction in "and a half" or "1/2", if one starts at `index`. */
export function fractionAt(tokens: readonly Token[], index: number): Numeral | undefined {
  const word = wordRunningOn(tokens, index);
  if (word === "and" && wordRunningOn(tokens, index + 1) === "a") {
    const part = wordRunningOn(tokens, index + 2);
    if (part !== "half" && part !== "quarter") return undefined;
    return { value: part === "half" ? 0.5 : 0.25, last: index + 2 };
  }
  const below = tokenAt(tokens, index + 1);
  if (below.gap !== "/" || tokenAt(tokens, index + 2).gap === "/") return undefined;
  const isCommon = ["1/2", "1/4", "3/4"].includes(`${word}/${below.word}`);
  return isCommon ? { value: Number(word) / Number(below.word), last: index + 1 } : undefined;
}

/** `a hundred and five`, `a dozen`, `half a million`, `a couple of`, `a single`. */
function articleAt(tokens: readonly Token[], first: number): Numeral | undefined {
  const halved = tokenAt(tokens, first).word === "half";
  const next = halved ? first + 2 : first + 1;
  if (halved && wordRunningOn(tokens, first + 1) !== "a") return undefined;
  const word = wordRunningOn(tokens, next);
  if (word === "single") return { value: 1, last: next };
  if (word === "couple" || word === "pair") {
    return { value: 2, last: wordRunningOn(tokens, next + 1) === "of" ? next + 1 : next };
  }
  const scale = SCALES.get(word);
  if (scale === undefined || word === "k") return undefined;
  if (halved) return { value: scale / 2, last: next };
  const asOne = tokens.slice(first, first + LONGEST);
  asOne[0] = { ...tokenAt(tokens, first), word: "one" };
  const numeral = wordsAt(asOne, 0);
  return numeral && { ...numeral, last: first + numeral.last };
}

function bareNumeralAt(tokens: readonly Token[], first: number): Numeral | undefined {
  const { digits, word } = tokenAt(tokens, first);
  if (word === "a" || word === "half") return articleAt(tokens, first);
  if (!digits) return isNumberWord(word) ? wordsAt(tokens, first) : undefined;
  const suffix = tokenAt(tokens, first + 1);
  if (suffix.gap === "" && /^(?:st|nd|rd|th)$/.test(suffix.word)) {
    return { value: Number(word), last: first + 1, ordinal: true };
  }
  return fractionAt(tokens, first) ?? digitsAt(tokens, first);
}

/** The number that starts at `first`, in digits, in words or in both: `2.5 million`. */
export function numeralAt(tokens: readonly Token[], first: number): Numeral | undefined {
  let numeral = bareNumeralAt(tokens, first);
  if (numeral === undefined || numeral.ordinal) return numeral;
  const fraction = fractionAt(tokens, numeral.last + 1);
  if (fraction) numeral = { value: numeral.value + fraction.value, last: fraction.last };
  const scale = SCALES.get(wordRunningOn(tokens, numeral.last + 1));
  return scale ? { value: tidy(numeral.value * scale), last: numeral.last + 1 } : numeral;
}

/** Whether a word is a cardinal or an ordinal. */
export function isNumberWord(word: string): boolean {
  return CARDINALS.has(word) || ORDINALS.has(word);
}

/** Every cardinal and ordinal word. */
export function numberWords(): string[] {
  return [...CARDINALS.keys(), ...ORDINALS.keys()];
}
