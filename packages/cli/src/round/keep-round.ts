import { hashJson, InputError } from "@tallyproof/core";
import { latestPolicy, type LedgerSummary, summariseLedger } from "@tallyproof/ledger";
import {
  adoptPolicy,
  type Keeper,
  type RoundOutcome,
  runRound,
  type WorkOptions,
  publishedWordingWarning,
} from "@tallyproof/validator";
import type { Context } from "../command.js";
import { admitInbox, type LeftOut, leftOutNotes } from "../project/inbox.js";
import { withKeeper } from "../project/keep.js";
import { policyOf } from "../project/policy.js";
import { chainOf, type Project, signerFor, signersOf } from "../project/project.js";
import { type DutyRow, dutyRows } from "../views/duties.js";
import { sandboxOf, withWorkplace, type WorkFlags } from "./workplace.js";

/** How far a round got, and where the ledger stands. */
export interface RoundResult extends LedgerSummary {
  readonly status: RoundOutcome["status"];
  /** With `awaiting-block`. */
  readonly blockNumber?: number;
  readonly duties: readonly DutyRow[];
  readonly leftOut: readonly LeftOut[];
}

/** Takes in the inbox and carries a round as far as this project's keys allow. */
export async function keepRound(
  project: Project,
  folder: string,
  flags: WorkFlags,
  context: Context,
): Promise<RoundResult> {
  const [chain, validators] = [await chainOf(project), await signersOf(project)];
  const choice = { ...flags, sandbox: sandboxOf(project, flags, chain.practice) };
  return withWorkplace(project, choice, context, (work) =>
    withKeeper(project, folder, context, async (keeper) => {
      await foundOrCheckPolicy(project, keeper, work, context);
      const warning = publishedWordingWarning(latestPolicy(keeper.state));
      if (warning !== undefined && !chain.practice) context.note(warning);
      const { leftOut } = await admitInbox(project, keeper);
      for (const line of leftOutNotes(leftOut)) context.note(line);
      const outcome = await runRound(keeper, { ...work, chain, validators });
      return {
        status: outcome.status,
        blockNumber: outcome.status === "awaiting-block" ? outcome.blockNumber : undefined,
        duties: dutyRows(keeper.state),
        leftOut,
        ...summariseLedger(keeper.state),
      };
    }),
  );
}

/** Rules change only when the owner says so, never because a config was edited. */
export async function foundOrCheckPolicy(
  project: Project,
  keeper: Keeper,
  work: WorkOptions,
  context: Context,
): Promise<void> {
  const founded = keeper.state.length > 0;
  if (founded && !project.config.policy) return;
  const draft = await policyOf(project, work);
  if (!founded) {
    await adoptPolicy(keeper, await signerFor(project, draft.policy.owner, "the owner"), draft);
    context.note("Began a new ledger.");
    return;
  }
  const { subnet, hash } = latestPolicy(keeper.state);
  if (hashJson(draft.policy.subnet) !== hashJson(subnet)) {
    const problem = `The ledger is that of another subnet, ${JSON.stringify(subnet.name)} (${subnet.netuid})`;
    throw new InputError("WRONG_SUBNET", `${problem}. Pass its config, or another --out.`);
  }
  if (hashJson(draft.policy) !== hash) {
    const problem = `The policy in ${project.file} is not the ledger's, and the ledger's holds`;
    context.note(`${problem}. To adopt it, run: tallyproof ledger policy`);
  }
}
