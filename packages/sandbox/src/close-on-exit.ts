const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const closers = new Set<() => Promise<void>>();

/**
 * Calls `close` before this process ends by a signal or by running out of work. A program that
 * listens for the signal itself is left to decide. Returns a function that undoes this.
 */
export function closeOnExit(close: () => Promise<void>): () => void {
  if (closers.size === 0) {
    // First in line, so that a `once` listener of the program is still there to be counted.
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
    process.on("beforeExit", onIdle);
  }
  closers.add(close);
  return () => {
    if (closers.delete(close) && closers.size === 0) stopListening();
  };
}

function stopListening(): void {
  for (const signal of SIGNALS) process.off(signal, onSignal);
  process.off("beforeExit", onIdle);
}

function closeAll(): Promise<unknown> {
  const closing = [...closers].map((close) => close());
  closers.clear();
  // A second Ctrl-C ends the process at once.
  stopListening();
  return Promise.allSettled(closing);
}

function onIdle(): void {
  void closeAll();
}

function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  void closeAll().then(() => process.kill(process.pid, signal));
}
