import type { CommandUnknownOpts } from "@commander-js/extra-typings";

/** What a command found. */
export interface Result {
  /** Printed under `--json`. */
  readonly json: unknown;
  /** Printed otherwise. Control characters in it are made visible, so it may quote anyone. */
  readonly text: () => string;
  /** A check said no: exit 1. */
  readonly failed?: boolean;
}

/** A command's only way to the terminal. */
export interface Context {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Prints the result on stdout. Call it once, last. */
  finish(result: Result): void;
  /** Says one line on stderr: a warning, or a step of long work. */
  note(message: string): void;
  /** Shows on stderr how far the work under `label` has come. */
  progress(label: string, done: number, total: number): void;
  /**
   * For work that must clean up: from this call on, Ctrl-C aborts the signal instead of ending
   * the process.
   */
  interruption(): AbortSignal;
}

/** Builds one command. `--json`, errors and exit codes are added around it. */
export type CliCommand = (context: Context) => CommandUnknownOpts;
