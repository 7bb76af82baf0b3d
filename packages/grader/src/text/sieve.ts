import { isNumberWord } from "./numerals.js";
import { isIrregular } from "./stem.js";
import { type Token, tokenAt } from "./token.js";

const LETTER_A = 0x61;
const LETTERS = 26;
const PLAIN_WORD = /^[A-Za-z]{4,}$/;

function letterAt(text: string, index: number): number {
  const letter = (text.charCodeAt(index) | 0x20) - LETTER_A;
  return letter >= 0 && letter < LETTERS ? letter : -1;
}

/**
 * A quick test that rules out most of the values that a text does not name, without reading them.
 * It compares the first two letters of words.
 */
export function sieveOf(tokens: readonly Token[]): (value: string) => boolean {
  const followers = new Array<number>(LETTERS).fill(0);
  const admit = (first: number, second: number): void => {
    if (first >= 0 && second >= 0) followers[first] = (followers[first] ?? 0) | (1 << second);
  };
  tokens.forEach(({ word, stem }, index) => {
    const first = letterAt(word, 0);
    admit(
      first,
      word.length > 1 ? letterAt(word, 1) : letterAt(tokenAt(tokens, index + 1).word, 0),
    );
    if (stem !== word) admit(letterAt(stem, 0), letterAt(stem, 1));
  });
  const isAdmitted = (word: string): boolean =>
    (((followers[letterAt(word, 0)] ?? 0) >> letterAt(word, 1)) & 1) === 1;
  const hasDigits = tokens.some(({ digits }) => digits);
  return (value) => {
    // Anything but one plain word may be a figure, an abbreviation or a title and a name.
    if (!PLAIN_WORD.test(value) || (hasDigits && isNumberWord(value))) return true;
    // An irregular form may be named by one that begins otherwise: "went" by "going".
    return isAdmitted(value) || (value.charCodeAt(0) >= LETTER_A && isIrregular(value));
  };
}
