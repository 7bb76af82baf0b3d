import { setTimeout as sleep } from "node:timers/promises";
import { nodeChain, setCommitment, type SubtensorNode } from "@tallyproof/chain";
import { InfrastructureError, InputError, type SourceFile } from "@tallyproof/core";
import { checkKind, checkNumber, checkObject, checkOptions } from "@tallyproof/core/internal";
import {
  commitmentText,
  type Policy,
  submissionId,
  type SubmissionClaim,
} from "@tallyproof/ledger";
import { commitmentHolds, keeperOf } from "@tallyproof/ledger/internal";
import { type KeySigner, signTicket } from "@tallyproof/validator";
import { packSource } from "@tallyproof/validator/internal";
import * as z from "zod";
import { progressSchema, type SubmissionOutcome } from "../protocol/answers.js";
import { type ClientOptions, keeperClient } from "../protocol/client.js";
import { isSigned, type Receipt, receiptFormat } from "../protocol/receipt.js";

/** Options of {@link submitSource}. */
export interface SubmitOptions extends ClientOptions {
  readonly miner: KeySigner;
  /** A label of at most 64 characters. */
  readonly name: string;
  /** As `readSubmission` gives them. */
  readonly files: readonly SourceFile[];
  /** Proof of payment, for a subnet that charges a fee. */
  readonly payment?: string;
  /** Needed if the policy takes first-seen times from the chain. */
  readonly node?: SubtensorNode;
  /** Runs once the keeper would take the upload, before anything is sent. Throw to stop. */
  readonly check?: (policy: Policy) => Promise<void>;
}

async function commitTo(
  claim: SubmissionClaim,
  policy: Policy,
  options: SubmitOptions,
): Promise<void> {
  const { node, miner, signal } = options;
  if (!node) {
    const problem = "This subnet dates a submission by its miner's commitment on the chain";
    throw new InputError("NO_CHAIN", `${problem}. Pass a node's URL.`);
  }
  // A second commitment would replace the first, and its earlier time.
  const earlier = await nodeChain(node).committed(claim);
  if (earlier && commitmentHolds(earlier, policy.deadlineHours, Date.now() * 1000)) return;
  const { netuid } = claim.subnet;
  await setCommitment(node, miner, { netuid, text: commitmentText(claim), signal });
}

/**
 * Signs a submission and uploads it to a keeper. Doing so again changes nothing, and gives the
 * receipt again. Keep that: it proves an omission.
 *
 * @throws {@link KeeperRefusal}, or `InfrastructureError` `KEEPER_UNREACHABLE` or `WRONG_RECEIPT`.
 */
export async function submitSource(url: string, given: SubmitOptions): Promise<Receipt> {
  const options = checkObject("options", given);
  const { miner: signer, name, files, payment } = options;
  checkKind("miner", signer, "an object");
  const body = await packSource(checkKind("files", files, "a list"));
  const client = keeperClient(url, options);
  const { policy, maxUploadBytes } = await client.info();
  if (body.length > maxUploadBytes) {
    const problem = `The submission packs to ${body.length} bytes, and the limit is ${maxUploadBytes}`;
    throw new InputError("TOO_LARGE", `${problem}. Leave out what the build does not need.`);
  }
  const ticket = await signTicket(signer, { subnet: policy.subnet, name, files });
  const query = new URLSearchParams({
    ticket: JSON.stringify(ticket),
    ...(payment && { payment }),
  }).toString();
  const answer = z.object({ receipt: receiptFormat.schema().optional() });
  let { receipt } = await client.json(answer, { path: `/v1/admission?${query}`, signer });
  if (!receipt) {
    await options.check?.(policy);
    if (policy.onChain?.firstSeen === "commitment") await commitTo(ticket.claim, policy, options);
    ({ receipt } = await client.json(answer, { path: `/v1/submissions?${query}`, signer, body }));
  }
  const { keeper, submission, subnet } = receipt?.claim ?? {};
  const fits =
    keeper === keeperOf(policy) &&
    submission === submissionId(ticket.claim) &&
    JSON.stringify(subnet) === JSON.stringify(policy.subnet);
  if (receipt && fits && isSigned(receipt)) return receipt;
  throw new InfrastructureError(
    "WRONG_RECEIPT",
    "The keeper gave no valid receipt for the upload.",
  );
}

/**
 * Waits until a round has decided a submission, which may take hours. It outlasts a keeper that is
 * down, unless given less patience.
 */
export async function awaitOutcome(
  url: string,
  receipt: Receipt,
  options?: ClientOptions & { readonly pollSeconds?: number },
): Promise<SubmissionOutcome> {
  const { pollSeconds = 6, patienceSeconds = Infinity, signal } = checkOptions("options", options);
  checkNumber("pollSeconds", pollSeconds, { min: 0.001, max: 3600 });
  const path = `/v1/submissions/${receiptFormat.validate(receipt, "The receipt").claim.submission}`;
  const client = keeperClient(url, { patienceSeconds, signal });
  for (;;) {
    const { outcome } = await client.json(progressSchema(), { path });
    if (outcome) return outcome;
    await sleep(1000 * pollSeconds, undefined, { signal });
  }
}
