import { InputError } from "@tallyproof/core";

/** Refuses flags that were given without the one that they need, rather than ignoring them. */
export function refuseFlags<Flags extends object>(
  flags: Flags,
  names: readonly (keyof Flags & string)[],
  needed: string,
): void {
  refuseBeside(flags, names, `has no effect without ${needed}`, "Add that, or drop it");
}

/** Refuses the first of these flags that was given, saying that it `problem`. */
export function refuseBeside(
  flags: object,
  names: readonly string[],
  problem: string,
  mend = "Drop it",
): void {
  const given = names.find((name) => (flags as Record<string, unknown>)[name] !== undefined);
  if (given === undefined) return;
  const flag = `--${given.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  throw new InputError("USAGE", `${flag} ${problem}. ${mend}.`);
}
