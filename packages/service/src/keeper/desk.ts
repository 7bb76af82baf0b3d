import { InputError } from "@tallyproof/core";
import type { Keeper } from "@tallyproof/validator";
import type { Life } from "../running/service.js";

/** A keeper that several requests and loops write through. */
export interface Desk extends Keeper {
  /** The last record that is safely stored. `state` runs ahead of it while a write is under way. */
  stored(): { readonly length: number; readonly head: string };
  /** Does `work` once all that was handed in before it is done. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
  /** The owner's policy was refused because a round is open. */
  policyWaits: boolean;
}

export function openDesk(keeper: Keeper, life: Life): Desk {
  let stored = { length: keeper.state.length, head: keeper.state.head };
  let last: Promise<unknown> = Promise.resolve();
  const records = life.monitor.gauge("ledger_records", "Records in the ledger.");
  records.set(stored.length);

  const inTurn: Desk["inTurn"] = (work) => (last = last.then(work, work));
  const write: Desk["append"] = async (body, time) => {
    const before = keeper.state.length;
    const appending = keeper.append(body, time);
    const isApplied = keeper.state.length > before;
    try {
      const record = await appending;
      if (record.index > stored.length) stored = { length: record.index, head: record.hash };
      records.set(stored.length);
      return record;
    } catch (error) {
      // The state now has a record that the disk lacks. Only opening the ledger again mends that.
      if (isApplied || !(error instanceof InputError)) life.end(error);
      throw error;
    }
  };

  return {
    ...keeper,
    stored: () => stored,
    inTurn,
    policyWaits: false,
    // No round may open between the check of a policy and its record, while its files go out.
    append: (body, time) =>
      body.type === "round" ? inTurn(() => write(body, time)) : write(body, time),
  };
}
