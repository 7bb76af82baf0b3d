import { defineFormat, fields, type FileFormat, InputError, sha256 } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import * as z from "zod";
import { shortId } from "../errors.js";
import type { LedgerHead } from "../records/log.js";
import { emptyLedger, type LedgerState } from "../state/state.js";
import { collectBytes, unzipped } from "./bytes.js";
import { StoredGraph } from "./graph.js";
import type { Cursor, LedgerFolder } from "./read-segments.js";

/**
 * Stands for the shape of a stored state. A release that changes the shape raises it, and then
 * sets older caches and checkpoints aside: they hold nothing that the records do not.
 */
export const STATE_LAYOUT = 1;

/** Whether a stored state has every part that this release's has. */
export function hasEveryPart(state: object): boolean {
  return Object.keys(emptyLedger()).every((part) => part in state);
}

/** The name in a ledger's folder of the file that names its checkpoint. */
export const CHECKPOINT_FILE = "checkpoint.json";

const MAX_STATE_BYTES = 536_870_912;
const MAX_CHECKPOINT_FILE_BYTES = 1_048_576;

/** The keeper's word on what the records up to one of them add up to. */
export interface Checkpoint extends LedgerHead {
  readonly format: "tallyproof/checkpoint";
  readonly formatVersion: 1;
  /** A release can use a checkpoint only if this number is its own. */
  readonly layout: number;
  /** The SHA-256 of the stored, gzipped state. */
  readonly hash: string;
}

/** Reads `checkpoint.json`. */
export const checkpointFormat: FileFormat<Checkpoint> = /* @__PURE__ */ defineFormat<Checkpoint>(
  "tallyproof/checkpoint",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/checkpoint"),
      formatVersion: z.literal(1),
      layout: z.int().min(1),
      length: z.int().min(1),
      head: fields.hash(),
      hash: fields.hash(),
    }),
);

/** Where a checkpoint's state lies in a ledger's folder. */
export function checkpointPath(hash: string): string {
  return `checkpoints/${hash}.jsonl.gz`;
}

/** A folder as far as it has been read. It is plain data, so that it can be stored. */
export interface Reading {
  readonly state: LedgerState;
  cursor: Cursor;
  /** Where reading began, if not at the first record. */
  readonly takenOnTrust?: Checkpoint;
}

/** The checkpoint that a folder offers, if it has one of this release's layout. */
export async function findCheckpoint(folder: LedgerFolder): Promise<Checkpoint | undefined> {
  const chunks = await folder.open(CHECKPOINT_FILE);
  if (!chunks) return undefined;
  const bytes = await collectBytes(chunks, CHECKPOINT_FILE, MAX_CHECKPOINT_FILE_BYTES);
  const checkpoint = checkpointFormat.parse(bytes, CHECKPOINT_FILE);
  return checkpoint.layout === STATE_LAYOUT ? checkpoint : undefined;
}

/**
 * What a checkpoint says. Only that it is the file of that hash is checked, not that it is true.
 *
 * @throws {@link InputError} `MISSING_CHECKPOINT` or `DAMAGED_CHECKPOINT`.
 */
export async function loadCheckpoint(
  folder: LedgerFolder,
  checkpoint: Checkpoint,
): Promise<{ reading: Reading; graph: StoredGraph }> {
  const name = checkpointPath(checkpoint.hash);
  const chunks = await folder.open(name);
  if (!chunks) throw new InputError("MISSING_CHECKPOINT", `${name} is missing.`);
  const stored = await collectBytes(chunks, name);
  const damaged = new InputError(
    "DAMAGED_CHECKPOINT",
    `${name} is not what ${CHECKPOINT_FILE} says.`,
  );
  if (sha256(stored) !== checkpoint.hash) throw damaged;
  const graph = new StoredGraph(await unzipped(stored, name, MAX_STATE_BYTES));
  const root = graph.root();
  const isAtCheckpoint = (part: unknown): boolean =>
    isRecord(part) && part.length === checkpoint.length && part.head === checkpoint.head;
  if (!isRecord(root) || !isAtCheckpoint(root.state) || !isAtCheckpoint(root.cursor)) throw damaged;
  const { state, cursor } = root as unknown as Reading;
  if (!hasEveryPart(state)) throw damaged;
  return { reading: { state, cursor, takenOnTrust: checkpoint }, graph };
}

/**
 * The folder's checkpoint as a place to start from, if it has one.
 *
 * @param wanted `true` for whichever it offers, or the hash that it must have.
 * @throws {@link InputError} `WRONG_CHECKPOINT`, or as {@link loadCheckpoint} does.
 */
export async function startAtCheckpoint(
  folder: LedgerFolder,
  wanted: boolean | string | undefined,
): Promise<{ reading: Reading; graph: StoredGraph } | undefined> {
  if (!wanted) return undefined;
  const offered = await findCheckpoint(folder);
  if (wanted === true || offered?.hash === wanted)
    return offered && loadCheckpoint(folder, offered);
  const has = offered ? `checkpoint ${shortId(offered.hash)}` : "no checkpoint for this release";
  const problem = `${folder.location} has ${has}, and you asked for ${shortId(wanted)}`;
  throw new InputError("WRONG_CHECKPOINT", `${problem}. Get a newer hash, or read it all.`);
}
