import { InputError } from "@tallyproof/core";

/** What was thrown, with `source` put before the message if it is about the user's input. */
export function withSource(source: string, cause: unknown): unknown {
  if (!(cause instanceof InputError)) return cause;
  return new InputError(cause.code, `${source}: ${cause.message}`, { cause });
}
