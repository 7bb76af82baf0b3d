// Control characters but tab and newline, and the marks that reverse the direction of text.
const UNSAFE = /[^\t\n\P{Cc}]|[\u202A-\u202E\u2066-\u2069]/gu;

/**
 * Spells out whatever a terminal would obey rather than show. The spelling is JSON's, so JSON
 * text keeps its meaning.
 */
export function printable(text: string): string {
  return text.replace(UNSAFE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Someone's text on one line, so that it cannot pose as a line of ours. */
export function oneLine(text: string, maxLength = Infinity): string {
  const line = printable(text.replace(/\s+/g, " ").trim());
  return line.length <= maxLength ? line : `${line.slice(0, maxLength - 1)}…`;
}

/** A count with its noun: `1 case`, `2 cases`. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** A share as a percentage: `90.0%`. */
export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

/** Joins blocks of text with blank lines, leaving out the absent ones. */
export function paragraphs(...blocks: readonly (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}
