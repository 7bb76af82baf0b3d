// Control characters but tab and line ends, and the marks that reorder or hide text.
const UNSEEN = /[^\t\n\r\P{Cc}]|[\u061C\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]/gu;

/** Spells out whatever a browser would obey or hide rather than show. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (char) => {
    return `⟨U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`;
  });
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Part of a text, cut around a span. */
export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
  /** How many characters are left out. */
  readonly hidden: number;
}

/** At most `length` characters of `text`, among them the start of `span` however far in it is. */
export function excerptOf(
  text: string,
  length: number,
  span: Span = { start: 0, end: 0 },
): Excerpt {
  const latestStart = Math.max(0, text.length - length);
  const fits = span.end <= length;
  const from = fits ? 0 : Math.min(latestStart, Math.max(0, span.start - Math.floor(length / 4)));
  const to = Math.min(text.length, from + length);
  const markEnd = Math.min(span.end, to);
  return {
    before: (from > 0 ? "…" : "") + visible(text.slice(from, span.start)),
    marked: visible(text.slice(span.start, markEnd)),
    after: visible(text.slice(markEnd, to)) + (to < text.length ? "…" : ""),
    hidden: text.length - (to - from),
  };
}
