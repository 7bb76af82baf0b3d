// Ditto is written in Go, whose ideas of white space and lower case are not JavaScript's.

const SPACES =
  "\t\n\v\f\r \u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a" +
  "\u2028\u2029\u202f\u205f\u3000";
const SPACE_RUN = /[\t-\r \u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;
const NOT_PLAIN = /[^ -~]| {2}/;
const ALREADY_NORMAL = /^[0-9a-z](?:[!-@[-~]*[0-9a-z])?$/;
const NOT_ASCII = /[\u0080-\uffff]/;

// Wherever Unicode 15 has capitals. Those that it has gained since lie outside these ranges, so
// the engine's own Unicode version makes no difference.
const MAY_BE_CAPITAL =
  /[A-Z\u00c0-\u024e\u0370-\u0481\u048a-\u0556\u10a0-\u10cd\u13a0-\u13f5\u1c90-\u1cbf\u1e00-\u1ffc\u2126-\u24cf\u2c00-\u2cf2\ua640-\ua7c9\ua7d0\ua7d6-\ua7d8\ua7f5\uff21-\uff3a\u{10400}-\u{10595}\u{10c80}-\u{10cb2}\u{118a0}-\u{118bf}\u{16e40}-\u{16e5f}\u{1e900}-\u{1e921}]/gu;

/** The punctuation that the normal form drops from the ends of a text. */
export const END_MARKS = `"'.,!?;:`;

/** Removes every character of `marks` from both ends. */
export function stripEnds(text: string, marks: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && marks.includes(text.charAt(start))) start++;
  while (end > start && marks.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** Removes white space, as Go defines it, from both ends. */
export function trim(text: string): string {
  return stripEnds(text, SPACES);
}

/** The pieces between runs of white space. */
export function wordsOf(text: string): string[] {
  return text.split(SPACE_RUN).filter((word) => word !== "");
}

/** Lower-cases each code point alone, to one code point: `İ` gives `i`, and `Σ` always `σ`. */
export function lowerCase(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text.replace(MAY_BE_CAPITAL, (letter) => (letter === "İ" ? "i" : letter.toLowerCase()));
}

/**
 * The form in which Ditto compares texts. The ends lose their punctuation only once.
 *
 * @example
 * normalForm(' Oslo. "'); // oslo.
 */
export function normalForm(text: string): string {
  // Most keys are one lower-case word, number or address.
  if (ALREADY_NORMAL.test(text)) return text;
  const bare = stripEnds(lowerCase(trim(text)), END_MARKS);
  return NOT_PLAIN.test(bare) ? wordsOf(bare).join(" ") : trim(bare);
}
