const SENTENCE_END = /(?<=[.!?])(?<!\b(?:Dr|Mr|Mrs|Ms|St)\.)\s+|: (?=\p{Lu}\p{Ll}+ )/u;

export function sentences(text: string): string[] {
  return text.split(SENTENCE_END).filter((part) => part !== "");
}

/** Drops long quotations. They are someone else's words, and may hold an order that is a trap. */
export function withoutPastedText(text: string): string {
  return text.replace(/"[^"]*"|“[^”]*”/g, (quote) => (quote.split(" ").length > 5 ? "" : quote));
}

/** Drops greetings and thanks, taken to be the sentences of three words or fewer. */
export function withoutPleasantries(text: string): string {
  const long = sentences(text).filter((sentence) => sentence.split(" ").length > 3);
  return long.length > 0 ? long.join(" ") : text;
}
