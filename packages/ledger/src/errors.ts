import { InputError } from "@tallyproof/core";
import { recogniseAcrossBuilds } from "@tallyproof/core/internal";

/** A record breaks the ledger's rules, or would if it were added. */
export class LedgerError extends InputError {
  static {
    recogniseAcrossBuilds(this, "LedgerError");
  }
  override readonly name: string = "LedgerError";
  /** The record's index. */
  readonly index: number;
  /** What is wrong with it, as a sentence that does not name the record. */
  readonly problem: string;

  constructor(code: string, index: number, problem: string) {
    super(code, `Ledger record ${index} is refused: ${problem}.`);
    this.index = index;
    this.problem = `${problem.charAt(0).toUpperCase()}${problem.slice(1)}.`;
  }
}

/** The start of a hash or an address: enough for a person to tell it from the others. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}
