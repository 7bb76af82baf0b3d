/** The process as the CLI sees it. Tests pass their own. */
export interface Terminal {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Whether a person is watching stderr, so that a line can be redrawn. */
  readonly interactive: boolean;
  out(text: string): void;
  err(text: string): void;
  /** Calls `handler` at the first Ctrl-C or SIGTERM. A second one ends the process. */
  onInterrupt(handler: () => void): void;
}

/** The terminal of this process. */
export function processTerminal(): Terminal {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code === "EPIPE") return;
    process.stderr.write(`tallyproof: could not write the output: ${error.message}\n`);
    process.exit(3);
  });
  return {
    env: process.env,
    interactive: process.stderr.isTTY,
    out: (text) => process.stdout.write(text),
    err: (text) => process.stderr.write(text),
    onInterrupt(handler) {
      process.once("SIGINT", handler).once("SIGTERM", handler);
    },
  };
}
