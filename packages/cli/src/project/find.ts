import { InputError, isAddress } from "@tallyproof/core";
import type { LedgerState } from "@tallyproof/ledger";

const MIN_PREFIX = 6;

const startsWith = (id: string, typed: string): boolean =>
  typed.length >= MIN_PREFIX && id.startsWith(typed);

function theOne(found: Iterable<string>, noun: string, typed: string, mend: string): string {
  const [first, second] = new Set(found);
  if (first !== undefined && second === undefined) return first;
  const count = first === undefined ? "no" : "more than one";
  throw new InputError(
    "NOT_FOUND",
    `The ledger has ${count} ${noun} ${JSON.stringify(typed)}. Pass ${mend}.`,
  );
}

/** The id of the score that a person named by its record's index or the start of its id. */
export function findScore({ scores }: LedgerState, typed: string): string {
  const found = [...scores.values()].filter(
    ({ id, index }) => `${index}` === typed || startsWith(id, typed),
  );
  return theOne(
    found.map(({ id }) => id),
    "score",
    typed,
    "its record's index, or its id",
  );
}

/** The id of the submission that a person named by its name or the start of its id. */
export function findSubmission({ submissions }: LedgerState, typed: string): string {
  const found = [...submissions.values()].filter(
    ({ id, name }) => name === typed || startsWith(id, typed),
  );
  return theOne(
    found.map(({ id }) => id),
    "submission",
    typed,
    "its id",
  );
}

/** The address that a person typed, or the hotkey that starts so or has a submission so named. */
export function findMiner({ submissions }: LedgerState, typed: string): string {
  // First, so that a submission named like a rival's address cannot stand in for it.
  if (isAddress(typed)) return typed;
  const found = [...submissions.values()].filter(
    ({ payee, name }) => name === typed || startsWith(payee, typed),
  );
  return theOne(
    found.map(({ payee }) => payee),
    "miner",
    typed,
    "its hotkey",
  );
}
