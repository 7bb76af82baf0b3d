const STOP_WORDS = new Set(
  `a about again all also am an and any are as at be been but by can could did do does for from had
  has have he her here him his how i if in into is it its just me more my no not now of on once one
  or our please really she so some that the their them then there these they this to up us was we
  were what when where which who whom why will with would you your`.split(/\s+/),
);

const CALENDAR_WORD =
  /^(January|February|March|April|May|June|July|August|September|October|November|December|[A-Z][a-z]+day)$/;

/** The words of a text as they are written, less any ending such as "'s". */
export function words(text: string): string[] {
  return text.replace(/['’]\p{L}{1,2}\b/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The words that carry meaning, in a form in which "baked" and "bakes" are the same. */
export function terms(text: string): string[] {
  return words(text.toLowerCase())
    .filter((word) => !STOP_WORDS.has(word))
    .map(stem);
}

function stem(word: string): string {
  if (word.length < 4) return word;
  const singular = word.replace(/ies$/, "y").replace(/([^su])s$/, "$1");
  return singular.replace(/(?<=...)(ing|ed|e)$/, "").replace(/([^aeiou])\1$/, "$1");
}

/** The capitalised words inside sentences: people, places and brands. */
export function names(text: string): string[] {
  const inside = text.match(/(?<=[\p{L}\p{N},;] )\p{Lu}\p{Ll}+/gu) ?? [];
  return inside.filter((word) => !CALENDAR_WORD.test(word));
}
