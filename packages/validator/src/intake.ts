import { InputError, type SourceFile, verifySignature } from "@tallyproof/core";
import {
  type Block,
  commitmentText,
  latestPolicy,
  type Subnet,
  type SubmissionClaim,
  submissionId,
  submissionMessage,
  type Ticket,
  ticketFormat,
} from "@tallyproof/ledger";
import { commitmentHolds, shortId } from "@tallyproof/ledger/internal";
import { hashSourceFiles } from "@tallyproof/sandbox";
import type { Chain } from "./chain.js";
import type { Keeper } from "./keeper.js";
import type { Signer } from "./signer.js";
import { putSource } from "./store/sources.js";

/** What a miner enters. */
export interface Entering {
  readonly subnet: Subnet;
  /** A label of at most 64 characters. */
  readonly name: string;
  readonly files: readonly SourceFile[];
}

/** The miner's side: signs a source's hash with its hotkey. */
export async function signTicket(
  miner: Signer,
  { subnet, name, files }: Entering,
): Promise<Ticket> {
  const claim = {
    subnet: { name: subnet.name, netuid: subnet.netuid },
    hotkey: miner.address,
    name,
    sourceHash: hashSourceFiles(files),
  };
  const signature = await miner.sign(submissionMessage(claim));
  return ticketFormat.validate(
    { format: "tallyproof/ticket", formatVersion: 1, claim, signature },
    "The ticket",
  );
}

/** Refuses files that are not those that a ticket was signed for. */
export function checkTicketFits({ claim }: Ticket, files: readonly SourceFile[]): void {
  if (hashSourceFiles(files) === claim.sourceHash) return;
  throw new InputError(
    "SOURCE_MISMATCH",
    "The files are not those that the ticket was signed for. Sign them again.",
  );
}

/** Refuses a ticket for another subnet, or with a wrong signature. */
export function checkTicket({ claim, signature }: Ticket, subnet: Subnet): void {
  const named = ({ name, netuid }: Subnet): string => `${JSON.stringify(name)} (subnet ${netuid})`;
  if (named(claim.subnet) !== named(subnet)) {
    const problem = `The ticket is for ${named(claim.subnet)}, and this is ${named(subnet)}`;
    throw new InputError("WRONG_SUBNET", `${problem}. Sign it again.`);
  }
  if (!verifySignature({ message: submissionMessage(claim), signature, address: claim.hotkey })) {
    const problem = `The ticket's signature is not that of ${shortId(claim.hotkey)}`;
    throw new InputError("BAD_SIGNATURE", `${problem}. Sign it again, and do not edit it.`);
  }
}

/** Options of {@link admit}. */
export interface AdmitOptions {
  /** Needed if the policy dates submissions by their commitments. */
  readonly chain?: Chain;
}

/** What dates a new submission, if the policy goes by commitments. */
export async function commitmentOf(
  keeper: Keeper,
  claim: SubmissionClaim,
  chain: Chain | undefined,
): Promise<{ committed?: Block }> {
  const { onChain, deadlineHours } = latestPolicy(keeper.state);
  if (!onChain?.firstSeen) return {};
  if (!chain?.committed) {
    const problem =
      "The policy dates submissions by their commitments, and only a node shows those";
    throw new InputError("NO_CHAIN", `${problem}. Give a node's URL as the chain.`);
  }
  const committed = await chain.committed(claim);
  if (committed && commitmentHolds(committed, deadlineHours, keeper.now())) return { committed };
  const problem = `No finalised block of the last ${deadlineHours} hours has its miner's commitment`;
  throw new InputError("NO_COMMITMENT", `${problem}. Commit ${commitmentText(claim)} first.`);
}

/**
 * The keeper's side: records a submission as first seen now, and keeps its source. Admitting it
 * again changes nothing. Returns its id.
 *
 * @throws `InputError` `WRONG_SUBNET`, `BAD_SIGNATURE`, `SOURCE_MISMATCH`, `NO_COMMITMENT` or
 *   `NO_CHAIN`. Nothing is kept then.
 */
export async function admit(
  keeper: Keeper,
  ticket: Ticket,
  files: readonly SourceFile[],
  options?: AdmitOptions,
): Promise<string> {
  checkTicket(ticket, latestPolicy(keeper.state).subnet);
  checkTicketFits(ticket, files);
  const { claim, signature } = ticket;
  const id = submissionId(claim);
  const isNew = !keeper.state.submissions.has(id);
  const dated = isNew && (await commitmentOf(keeper, claim, options?.chain));

  // First the source, so that a kill never leaves a record without it.
  await putSource(keeper.store.private, files);
  if (!keeper.state.submissions.has(id)) {
    await keeper.append({ type: "submission", claim, signature, ...dated });
  }
  return id;
}
