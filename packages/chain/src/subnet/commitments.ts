import { hexToU8a, u8aToHex } from "@dedot/utils";
import { decodeAddress, decodeText, encodeText, InputError } from "@tallyproof/core";
import type { Block } from "@tallyproof/ledger";
import * as z from "zod";
import type { ChainSigner } from "../calls/extrinsic.js";
import { requiredCall, transact, type TransactOptions } from "../calls/transact.js";
import type { SubtensorNode } from "../node/node.js";
import { values } from "../node/values.js";
import { placeOf, type SubnetQuery } from "./place.js";

const MAX_TEXT_BYTES = 128;
const COMMITMENTS = "Commitments.CommitmentOf";

/** What a hotkey last published on a subnet. Each write replaces the one before. */
export interface ChainCommitment {
  /** The number of the block that wrote it. */
  readonly block: number;
  /** Its raw fields as UTF-8. Hashes and time-locked fields are left out. */
  readonly text: string;
}

function commitmentSchema(): z.ZodType<ChainCommitment> {
  const field = z.object({ type: z.string(), value: z.unknown().optional() });
  const textOf = ({ type, value }: z.infer<typeof field>): string =>
    type.includes("Raw") && typeof value === "string"
      ? decodeText(hexToU8a(value), { lossy: true })
      : "";
  return z
    .object({ block: values.count(), info: z.object({ fields: z.array(field) }) })
    .transform(({ block, info }) => ({ block, text: info.fields.map(textOf).join("") }));
}

/**
 * Every commitment on a subnet, by hotkey. Those of hotkeys that have lost their uid are among them.
 *
 * @throws `InputError` `UNKNOWN_SUBNET` or `UNKNOWN_BLOCK`.
 */
export async function readCommitments(
  node: SubtensorNode,
  query: SubnetQuery,
): Promise<Map<string, ChainCommitment>> {
  const { state, netuid } = await placeOf(node, query);
  const entry = z.tuple([values.address(), commitmentSchema()]);
  return new Map(await state.entries(entry, COMMITMENTS, netuid));
}

/** One hotkey's commitment, if it has one. */
export async function readCommitment(
  node: SubtensorNode,
  query: SubnetQuery & { readonly hotkey: string },
): Promise<ChainCommitment | undefined> {
  const { state, netuid } = await placeOf(node, query);
  const hotkey = decodeAddress(query.hotkey);
  return state.read(commitmentSchema().optional(), COMMITMENTS, netuid, hotkey);
}

/**
 * Publishes up to 128 bytes of text as a registered hotkey's commitment, and gives its block once
 * that is final. It is free, and the chain allows about 30 an epoch.
 *
 * @throws {@link ChainRefusal}, such as for `AccountNotAllowedCommit` or `SpaceLimitExceeded`.
 */
export async function setCommitment(
  node: SubtensorNode,
  signer: ChainSigner,
  { netuid, text, ...options }: { netuid: number; text: string } & TransactOptions,
): Promise<Block> {
  const bytes = typeof text === "string" ? encodeText(text) : [];
  if (bytes.length === 0 || bytes.length > MAX_TEXT_BYTES) {
    const mend = `Pass a text of 1 to ${MAX_TEXT_BYTES} bytes`;
    throw new InputError("OUT_OF_RANGE", `text has ${bytes.length} bytes. ${mend}.`);
  }
  const info = {
    fields: [{ type: `Raw${bytes.length}`, value: u8aToHex(Uint8Array.from(bytes)) }],
  };
  const { block } = await transact(node, signer, options, async () => {
    const { state } = await placeOf(node, { netuid }, "best");
    return { state, call: requiredCall(state, "Commitments.set_commitment", { netuid, info }) };
  });
  return block;
}
