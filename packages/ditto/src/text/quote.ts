const MAX_QUOTED = 60;

/** A text in quotes, cut short, for an explanation. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);
}
