import { join } from "node:path";
import type { Command } from "@commander-js/extra-typings";
import { decodeText, InputError } from "@tallyproof/core";
import { LEDGER_FILE, type LedgerState, readLedger } from "@tallyproof/ledger";
import { collectBytes } from "@tallyproof/ledger/internal";
import { followLedger, type LedgerFollower, openLedgerFolder } from "@tallyproof/validator";
import type { Context } from "../command.js";
import { isFolder } from "./list-folder.js";
import { readInput } from "./read-input.js";

/** Whether a location is on a web host. */
export function isUrl(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

/** The flags that say how much of a ledger is checked again. */
export type FollowFlags = Readonly<{ cache?: boolean; fromCheckpoint?: true; checkpoint?: string }>;

/** Reads the value of a flag that takes a SHA-256. */
export function hashOption(flag: string): (text: string) => string {
  return (text) => {
    if (/^[0-9a-f]{64}$/i.test(text.trim())) return text.trim().toLowerCase();
    throw new InputError("USAGE", `${flag} takes a whole hash of 64 hex digits.`);
  };
}

/** Adds the {@link FollowFlags} to a command. */
export function withFollowOptions(command: Command): Command<[], FollowFlags> {
  return command
    .option("--no-cache", "neither use nor keep what earlier runs checked of a ledger")
    .option("--from-checkpoint", "take a ledger's checkpoint on trust, and check what follows")
    .option("--checkpoint <hash>", "the same, if it has this hash", hashOption("--checkpoint"));
}

function cacheFolder({
  TALLYPROOF_CACHE,
  XDG_CACHE_HOME,
  LOCALAPPDATA,
  HOME,
}: Context["env"]): string | undefined {
  if (TALLYPROOF_CACHE) return TALLYPROOF_CACHE;
  const caches = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, ".cache")].find(Boolean);
  return caches && join(caches, "tallyproof");
}

/** Follows the ledger in a folder or at a URL, with this user's cache. */
export function follow(
  location: string,
  flags: FollowFlags,
  context: Context,
): Promise<LedgerFollower> {
  return followLedger(location, {
    cache: flags.cache === false ? undefined : cacheFolder(context.env),
    fromCheckpoint: flags.checkpoint ?? flags.fromCheckpoint,
    onNote: (message) => {
      context.note(message);
    },
  });
}

/** The state of the ledger in a folder or at a URL. */
export async function readState(
  location: string,
  flags: FollowFlags,
  context: Context,
): Promise<LedgerState> {
  return (await follow(location, flags, context)).read();
}

/** A ledger's state, given its folder, its URL or its file, or else the bytes of the named file. */
export async function readLedgerOrFile(
  location: string,
  flags: FollowFlags,
  context: Context,
): Promise<LedgerState | Uint8Array> {
  const namesFolder = isUrl(location) ? !/\.jsonl($|\?)/.test(location) : await isFolder(location);
  if (namesFolder || /(^|[\\/])ledger\.jsonl($|\?)/.test(location)) {
    return readState(location, flags, context);
  }
  const bytes = isUrl(location)
    ? await collectBytes(
        (await (await openLedgerFolder(location)).open(LEDGER_FILE)) ?? [],
        location,
      )
    : await readInput(location);
  const isLedger = /^\s*\{"amendment":/.test(decodeText(bytes.subarray(0, 256), { lossy: true }));
  return isLedger ? readLedger(bytes) : bytes;
}
