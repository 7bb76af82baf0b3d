import {
  canonicalJson,
  defineFormat,
  fields,
  type FileFormat,
  InputError,
  verifySignature,
} from "@tallyproof/core";
import {
  latestPolicy,
  type LedgerState,
  type Remark,
  type RecordedSubmission,
  type Subnet,
} from "@tallyproof/ledger";
import { keeperOf, shortId, subnetSchema } from "@tallyproof/ledger/internal";
import type { Signer } from "@tallyproof/validator";
import * as z from "zod";

/** A keeper's signed word that it has recorded a submission. */
export interface Receipt {
  readonly format: "tallyproof/receipt";
  readonly formatVersion: 1;
  readonly claim: {
    readonly subnet: Subnet;
    readonly keeper: string;
    /** Its id, which stands for the miner's hotkey and the source. */
    readonly submission: string;
    /** The index of its record. */
    readonly index: number;
    readonly firstSeen: string;
  };
  readonly signature: string;
}

/** Reads a {@link Receipt}. */
export const receiptFormat: FileFormat<Receipt> = /* @__PURE__ */ defineFormat<Receipt>(
  "tallyproof/receipt",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/receipt"),
      formatVersion: z.literal(1),
      claim: z.strictObject({
        subnet: subnetSchema(),
        keeper: fields.address(),
        submission: fields.hash(),
        index: z.int().min(1),
        firstSeen: fields.time(),
      }),
      signature: z.string().regex(/^[0-9a-f]{128}$/, "expected 128 lower-case hex digits"),
    }),
);

const messageOf = (claim: Receipt["claim"]): string =>
  `tallyproof/receipt/1:${canonicalJson(claim)}`;

export async function signReceipt(
  keeper: Signer,
  submission: RecordedSubmission,
): Promise<Receipt> {
  const { subnet, id, index, firstSeen } = submission;
  const { name, netuid } = subnet;
  const claim = {
    subnet: { name, netuid },
    keeper: keeper.address,
    submission: id,
    index,
    firstSeen,
  };
  const signature = await keeper.sign(messageOf(claim));
  return { format: "tallyproof/receipt", formatVersion: 1, claim, signature };
}

export function isSigned({ claim, signature }: Receipt): boolean {
  return verifySignature({ message: messageOf(claim), signature, address: claim.keeper });
}

/**
 * Holds a ledger to a receipt. A remark proves that the keeper left the submission out, or moved or
 * dated it otherwise, or else that this copy of the ledger ends before it.
 *
 * @throws `InputError` `WRONG_RECEIPT` if no keeper of this ledger signed it, which proves nothing.
 */
export function checkReceipt(state: LedgerState, receipt: Receipt): Remark | undefined {
  const { claim } = receiptFormat.validate(receipt, "The receipt");
  const isOurs =
    canonicalJson(claim.subnet) === canonicalJson(latestPolicy(state).subnet) &&
    state.policies.some((policy) => keeperOf(policy) === claim.keeper);
  if (!isOurs || !isSigned(receipt)) {
    throw new InputError("WRONG_RECEIPT", "No keeper of this ledger signed the receipt as it is.");
  }
  const { submission: id, index, firstSeen } = claim;
  const found = state.submissions.get(id);
  if (found?.index === index && found.firstSeen === firstSeen) return undefined;
  const promise = `The keeper signed that this is submission ${shortId(id)}, first seen ${firstSeen}`;
  const truth = found
    ? `has it as record ${found.index}, first seen ${found.firstSeen}`
    : state.length < index
      ? "ends before it"
      : "leaves it out";
  return { index, code: "BROKEN_RECEIPT", message: `${promise}. The ledger ${truth}.` };
}
