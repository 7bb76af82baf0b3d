import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { canonicalJson, formatTime, hashJson, sha256 } from "@tallyproof/core";
import {
  type LedgerRecord,
  type LedgerState,
  objectPath,
  type RecordBody,
} from "@tallyproof/ledger";
import { applyRecord, formatLine, positionAfter } from "@tallyproof/ledger/internal";
import type { Store } from "@tallyproof/validator";

/**
 * Writes what a keeper would, several times as fast: it checks no signature, and flushes once for
 * many records. The rules still refuse a wrong record, and an audit checks the rest.
 */
export interface Scribe {
  readonly state: LedgerState;
  append(body: RecordBody, time: number): void;
  /** Stores a value as an object, and returns its hash. */
  put(value: unknown): string;
  flush(): Promise<void>;
}

export async function openScribe(store: Store, publicFolder: string): Promise<Scribe> {
  const trusting = { trustSignatures: ["submission", "score"] } as const;
  const resumed = await store.resume?.(trusting);
  if (!resumed) throw new Error("Pass a folder store.");
  const { state, onStored } = resumed;
  let { position } = resumed;
  const lines: string[] = [];
  mkdirSync(dirname(join(publicFolder, objectPath(""))), { recursive: true });

  return {
    state,
    append(body, time) {
      const link = { format: "tallyproof/ledger-record", formatVersion: 2 } as const;
      const place = { index: state.length + 1, time: formatTime(time), previous: state.head };
      const content = { ...link, ...place, ...body };
      const record: LedgerRecord = { ...content, hash: hashJson(content) };
      applyRecord(state, record, trusting);
      lines.push(formatLine(record, position));
      position = positionAfter(position, record);
    },
    put(value) {
      const text = canonicalJson(value);
      const hash = sha256(text);
      writeFileSync(join(publicFolder, objectPath(hash)), text);
      return hash;
    },
    async flush() {
      // The store must know where the last line begins.
      const last = lines.pop();
      if (last === undefined) return;
      await store.appendLine(lines.splice(0).join(""));
      await store.appendLine(last);
      await onStored?.(position);
    },
  };
}
