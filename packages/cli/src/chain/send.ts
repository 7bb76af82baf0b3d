import type { SubtensorNode, WeightsPlan, WeightsRequest } from "@tallyproof/chain";
import { InputError, isAddress } from "@tallyproof/core";
import type { Weighing } from "@tallyproof/incentive";
import { latestPolicy, type LedgerState } from "@tallyproof/ledger";
import type { KeySigner } from "@tallyproof/validator";
import { type AuditFlags, runAudit } from "../audit/run-audit.js";
import type { Context, Result } from "../command.js";
import { openProject, readSigner, signersOf } from "../project/project.js";
import { refuseBeside, refuseFlags } from "../refuse-flags.js";
import { SETTLED_BY_THE_LEDGER } from "../scores/ledger-weights.js";
import { paragraphs, plural } from "../terminal/text.js";
import { planView, sentView } from "../views/chain.js";
import { loadChain, nodeAt } from "./node.js";

/** The flags of `weights` that concern the chain. */
export interface SendFlags {
  readonly send?: boolean;
  readonly dryRun?: boolean;
  readonly chain?: string;
  readonly key?: string;
  readonly plugin?: readonly string[];
  readonly wait: boolean;
  readonly mechid?: number;
  readonly versionKey?: number;
}

/** Whether the flags ask for the chain. It refuses those that would be ignored. */
export function checkSendFlags(flags: SendFlags): boolean {
  const sends = flags.send ?? flags.dryRun ?? false;
  if (sends) refuseBeside(flags, ["out", "miner", "hotkeys", "policy"], "does not go with --send");
  else refuseFlags(flags, ["chain", "key", "plugin"], "--send or --dry-run");
  return sends;
}

/** The node of `--chain`, or else the config's. */
async function nodeOf({ chain }: Pick<SendFlags, "chain">): Promise<SubtensorNode> {
  return nodeAt(
    chain ?? (await openProject()).config.chain,
    'Pass --chain, or set "chain" in the config',
  );
}

/** The key of `--key`, or else the config's only one that could be meant. */
async function keyOf(flags: SendFlags, among?: readonly string[]): Promise<KeySigner | undefined> {
  if (flags.key !== undefined) return readSigner(flags.key);
  const keys = await signersOf(await openProject());
  const fitting = keys.length > 1 ? keys.filter(({ address }) => among?.includes(address)) : keys;
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** Sets weights and waits until they count, or with `--dry-run` only says what it would send. */
async function sendToChain(
  node: SubtensorNode,
  given: WeightsRequest & { readonly round?: number },
  flags: SendFlags & { readonly validators?: readonly string[] },
  context: Context,
): Promise<Result> {
  const { awaitReveal, planWeights, sendWeights } = await loadChain();
  const { mechid: mechanismId = given.mechanismId, versionKey = given.versionKey } = flags;
  const request = { ...given, mechanismId, versionKey };
  const { round } = request;
  const signer = await keyOf(flags, flags.validators);
  let plan = await planWeights(node, request, signer?.address);
  for (const warning of plan.warnings) context.note(`Warning: ${warning}`);
  if (flags.dryRun || plan.status === "refused") {
    const unchecked = !signer && "With --key, the chain's checks of the validator are made too.";
    const text = (): string => paragraphs(planView(plan, round), unchecked, "Nothing was sent.");
    return { json: { round, plan: plainPlan(plan) }, text, failed: plan.status === "refused" };
  }
  if (!signer) throw new InputError("NO_KEY", "Say which validator signs, with --key FILE.");

  const signal = context.interruption();
  const sent = await sendWeights(node, signer, request, {
    signal,
    onPlan(latest) {
      plan = latest;
      if (latest.waitBlocks === 0) return;
      context.note(`Waiting ${plural(latest.waitBlocks, "block")} for the rate limit.`);
    },
  });
  const { commit, block } = sent;
  if (commit && flags.wait) {
    context.note(
      `Committed in block ${block.number}. The reveal is due near block ${commit.revealBlock}.`,
    );
  }
  const outcome = commit && !flags.wait ? undefined : await awaitReveal(node, sent, { signal });
  return {
    json: { round, plan: plainPlan(plan), sent, status: outcome?.status ?? "pending" },
    text: () => paragraphs(planView(plan, round), sentView(sent, outcome)),
    failed: outcome?.status === "lost",
  };
}

/** JSON has no bigint. */
function plainPlan({ hyperparameters, ...plan }: WeightsPlan): object {
  const [versionKey, stakeThreshold] = [
    hyperparameters.versionKey,
    hyperparameters.stakeThreshold,
  ].map(String);
  return { ...plan, hyperparameters: { ...hyperparameters, versionKey, stakeThreshold } };
}

/** A keeper may serve anything, so the very records that are sent are the ones that are audited. */
async function verifiedState(
  node: SubtensorNode,
  flags: AuditFlags,
  context: Context,
): Promise<LedgerState> {
  const asOf = await node.finalised();
  const audit = await runAudit(flags, context);
  const { report } =
    audit.report.verdict === "failed"
      ? audit
      : await (await loadChain()).auditOnChain(node, audit, { asOf });
  for (const { index, message } of [...report.problems, ...report.notChecked]) {
    const code = `LEDGER_${report.verdict.toUpperCase()}`;
    throw new InputError(code, `Record ${index}: ${message} Nothing was sent.`);
  }
  return audit.state;
}

/** Audits a ledger, and sends the weights that closed its last round. */
export async function sendLedgerWeights(
  location: string,
  flags: SendFlags & Omit<AuditFlags, "location" | "chain">,
  context: Context,
): Promise<Result> {
  const otherRules = [...SETTLED_BY_THE_LEDGER, "mechanism", "config", "set"];
  refuseBeside(flags, otherRules, "cannot change a ledger's weights, which are sent as recorded");
  const node = await nodeOf(flags);
  const state = await verifiedState(node, { ...flags, location, chain: undefined }, context);
  const request = (await loadChain()).weightsToSend(state);
  if (!request)
    throw new InputError("ROUND_OPEN", "No round has closed, so there are no weights yet.");
  const { validators } = latestPolicy(state);
  return sendToChain(node, request, { ...flags, validators }, context);
}

/** Sends what `weigh` gives for the hotkeys that are registered now. */
export async function sendWeighing(
  weigh: (hotkeys: string[]) => Weighing,
  flags: SendFlags & { readonly netuid?: number },
  context: Context,
): Promise<Result> {
  const { netuid } = flags;
  if (netuid === undefined) throw new InputError("USAGE", "Say which subnet, with --netuid.");
  const node = await nodeOf(flags);
  const asOf = await (await loadChain()).readMetagraph(node, { netuid });
  const { weights, burn } = weigh(asOf.neurons.map(({ hotkey }) => hotkey));
  if (burn && !isAddress(burn.hotkey)) {
    throw new InputError(
      "USAGE",
      `The burn needs the owner's hotkey: --burn-hotkey ${asOf.owner.hotkey}`,
    );
  }
  return sendToChain(node, { netuid, weights, burnHotkey: burn?.hotkey, asOf }, flags, context);
}
