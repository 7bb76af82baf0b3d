import type { Terminal } from "./terminal.js";
import { oneLine, printable } from "./text.js";

const BAR_WIDTH = 24;
const ERASE_LINE = "\r\u001B[K";
// A log gets a few lines for a piece of work, not one for each step.
const LOGGED_STEPS = 4;

/** Notes and progress on stderr. */
export interface Status {
  note(message: string): void;
  progress(label: string, done: number, total: number): void;
  /** Takes the progress bar off the screen. */
  clear(): void;
}

/** Draws one bar for a person, and writes plain lines into a log. */
export function createStatus(terminal: Terminal): Status {
  const loggedStep = new Map<string, number>();
  let barShown = false;

  function clear(): void {
    if (barShown) terminal.err(ERASE_LINE);
    barShown = false;
  }

  function note(message: string): void {
    clear();
    terminal.err(`${printable(message)}\n`);
  }

  function progress(label: string, done: number, total: number): void {
    const share = total > 0 ? Math.min(1, done / total) : 1;
    if (terminal.interactive) {
      const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
      terminal.err(`${ERASE_LINE}${bar} ${done}/${total} ${oneLine(label, 44)}`);
      barShown = true;
      return;
    }
    const step = Math.floor(share * LOGGED_STEPS);
    if (step !== (loggedStep.get(label) ?? 0)) note(`${oneLine(label)}: ${done}/${total}`);
    loggedStep.set(label, step);
  }

  return { note, progress, clear };
}
