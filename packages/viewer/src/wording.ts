const MINUTE_END = "2026-07-13T09:30".length;

/** A count with its noun: `1 run`, `1,000 runs`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A score to four decimals, or a dash for none. */
export function figure(value: number | undefined, decimals = 4): string {
  return value?.toFixed(decimals) ?? "–";
}

/** A share as a percentage: `90.0%`. */
export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

/** A code as a label: `screened-out` and `toolMean` give `Screened out` and `Tool mean`. */
export function label(code: string): string {
  const words = code.replace(/[-_]/g, " ").replace(/[A-Z]/g, (upper) => ` ${upper.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The least score that wins, rounded up so that the figure shown does win. */
export function winningScore(score: number): string {
  return figure(Math.ceil(Math.round(score * 1e6) / 100) / 1e4);
}

/** What became of a submission, from its code. */
export function outcome(reason: string): string {
  if (reason === "tail") return "Runner-up";
  return reason === "held" ? "Held for the owner's ruling" : label(reason);
}

/** `Round 1`, or `Rounds 2 to 5`. */
export function roundSpan({ from, to }: { from: number; to: number }): string {
  return from === to ? `Round ${from}` : `Rounds ${from} to ${to}`;
}

/** A ledger's time, which is in UTC, to the minute. */
export function minute(time: string): string {
  return `${time.slice(0, MINUTE_END).replace("T", " ")} UTC`;
}
