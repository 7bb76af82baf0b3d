import { InputError } from "@tallyproof/core";

/** Refuses flags that were given without the one that they need, rather than ignoring them. */
export function refuseFlags<Flags extends object>(
  flags: Flags,
  names: readonly (keyof Flags & string)[],
  needed: string,
): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given === undefined) return;
  const flag = `--${given.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  throw new InputError("USAGE", `${flag} has no effect without ${needed}. Add that, or drop it.`);
}
