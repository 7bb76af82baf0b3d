/** The words of a list that is written with spaces between them. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Maps each word of each list to the name that the list stands under. */
export function wordMap(lists: Readonly<Record<string, string>>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(lists).flatMap(([name, words]) =>
      [...wordSet(words)].map((word) => [word, name] as const),
    ),
  );
}
