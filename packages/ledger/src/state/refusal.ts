import { canonicalJson, verifySignature } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { LedgerError, shortId } from "../errors.js";
import type { LedgerState, Round } from "./state.js";
import { openRound } from "./state.js";

/** How a record is being applied. */
export interface Applying {
  readonly state: LedgerState;
  /** The record's time, in microseconds since 1970. */
  readonly time: number;
  /** The types of record whose signatures are checked elsewhere. */
  readonly trustSignatures: readonly string[];
}

/** Refuses the record that would come next. */
export function refuse(state: LedgerState, code: string, problem: string): never {
  throw new LedgerError(code, state.length + 1, problem);
}

export function requireOpenRound(state: LedgerState): Round {
  return openRound(state) ?? refuse(state, "OUT_OF_TURN", "no round is open");
}

export function requireSignature(
  { state, trustSignatures }: Applying,
  { type, signature }: { type: string; signature: string },
  message: string,
  address: string,
): void {
  if (trustSignatures.includes(type) || verifySignature({ message, signature, address })) return;
  refuse(state, "BAD_SIGNATURE", `its signature is not that of ${shortId(address)}`);
}

/** Refuses a record that says something else than the rules give. */
export function requireEqual(state: LedgerState, recorded: unknown, expected: unknown): void {
  const problem = firstDifference(recorded, expected);
  if (problem !== undefined) refuse(state, "WRONG_DECISION", problem);
}

const MAX_SHOWN = 80;

/** Names the first field in which what was recorded differs from what it should be. */
export function firstDifference(
  recorded: unknown,
  expected: unknown,
  path: readonly string[] = [],
): string | undefined {
  const [got, wanted] = [recorded, expected].map((value) =>
    value === undefined ? "absent" : canonicalJson(value),
  ) as [string, string];
  if (got === wanted) return undefined;
  if (isRecord(recorded) && isRecord(expected)) {
    const [has, needs] = [new Map(Object.entries(recorded)), new Map(Object.entries(expected))];
    for (const key of new Set([...needs.keys(), ...has.keys()])) {
      const found = firstDifference(has.get(key), needs.get(key), [...path, key]);
      if (found !== undefined) return found;
    }
  }
  const field = path.join(".") || "content";
  return `its ${field} is ${got.slice(0, MAX_SHOWN)}, and should be ${wanted.slice(0, MAX_SHOWN)}`;
}
