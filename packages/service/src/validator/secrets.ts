import { decodeText } from "@tallyproof/core";
import { type LedgerState, objectPath, type RecordedScore } from "@tallyproof/ledger";
import { loadObject } from "@tallyproof/ledger/internal";
import { putSource, readSource, type ShareOptions } from "@tallyproof/validator";
import { hasSource, putObject } from "@tallyproof/validator/internal";
import type { KeeperClient } from "../protocol/client.js";

/** What only validators get. The keeper is not trusted with any of it: each hash is checked. */
export interface Secrets {
  /** Puts a source on the validator's shelf, unless it is there. */
  keepSource(hash: string): Promise<void>;
  keepAsset(hash: string): Promise<void>;
  evidenceOf(score: RecordedScore): Promise<Uint8Array>;
}

export function secretsOf(
  { policies: [first] }: LedgerState,
  client: KeeperClient,
  { shelf, validator: signer }: ShareOptions,
): Secrets {
  const asking = (path: string) => (): Promise<Buffer> =>
    client.bytes({ path: `/v1/${path}?ledger=${first?.hash ?? ""}`, signer });
  return {
    async keepSource(hash) {
      if (await hasSource(shelf, hash)) return;
      await putSource(shelf, (await readSource({ read: asking(`sources/${hash}`) }, hash)) ?? []);
    },
    async keepAsset(hash) {
      if (await shelf.read(objectPath(hash))) return;
      await putObject(shelf, decodeText(await loadObject(asking(`assets/${hash}`), hash)));
    },
    evidenceOf: ({ id, evidenceHash }) => loadObject(asking(`evidence/${id}`), evidenceHash),
  };
}
