import { generateDataset } from "@tallyproof/dataset-generator";

const FUNCTION_WORDS = new Set(
  `a about after again all already also am an and any anything are as at back be been before between
  but by can could did do does don't each earlier ever every first for from get give go had has have
  here how i i'd i'll i'm i've if in into is it it's its just know last let like look make many me mine
  more much my need never new next no not now of off on once one only or other our out over please put
  remember right say set should so some still tell than that the their them then there these they this
  those through to up us use want was we were what what's when where whether which while who will with
  without would you you've your`.split(/\s+/),
);

/**
 * A question's longest sentence, with each run of words that are not function words masked. That
 * hides every value and much wording besides, and drops greetings, so it overstates any overlap.
 */
export function maskedPhrasing(question: string): string {
  const longest = question.split(/(?<=[.?!]) /).reduce((a, b) => (b.length > a.length ? b : a));
  const words = longest.toLowerCase().match(/[^\s,:;?!"()]+/g) ?? [];
  return words
    .map((word) => word.replace(/\.$/, "").replace(/^an$/, "a"))
    .map((word) => (FUNCTION_WORDS.has(word) ? word : "_"))
    .join(" ")
    .replace(/_( _)+/g, "_");
}

/** The masked phrasing of every request and question in full runs on the given seeds. */
export function phrasingsOf(generatorVersion: number, seeds: readonly string[]): string[] {
  return seeds.flatMap((seed) => {
    const { toolCases, memoryCases } = generateDataset({ seed, generatorVersion });
    const texts = [...toolCases.map(({ prompt }) => prompt), ...memoryCases.map((c) => c.question)];
    return texts.map(maskedPhrasing);
  });
}

/** The share of `phrasings` that `known` holds too. */
export function shareSeen(phrasings: readonly string[], known: readonly string[]): number {
  const seen = new Set(known);
  return phrasings.filter((phrasing) => seen.has(phrasing)).length / phrasings.length;
}

/** `count` seeds that share a prefix. */
export function seedsNamed(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}-${index}`);
}
