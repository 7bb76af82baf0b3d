import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { nodeChain, type SubtensorNode } from "@tallyproof/chain";
import { InputError } from "@tallyproof/core";
import { checkKind, checkNumber, checkObject } from "@tallyproof/core/internal";
import { latestPolicy } from "@tallyproof/ledger";
import { keeperOf } from "@tallyproof/ledger/internal";
import {
  type Clock,
  type FolderStoreOptions,
  type Keeper,
  type KeySigner,
  practiceChain,
  type Signer,
  type WorkOptions,
} from "@tallyproof/validator";
import { authenticator } from "../protocol/signed-requests.js";
import { beginLife, type RunningService, type ServiceOptions } from "../running/service.js";
import { openDesk } from "./desk.js";
import type { FeeCheck } from "./fee.js";
import { keepAnchoring, keepRounds } from "./loops.js";
import { type FindColdkey, registeredHotkeys } from "./registry.js";
import { keeperRoutes } from "./routes.js";

/** Options of {@link serveLedger}. The two folders are those of the keeper's store. */
export interface ServeOptions
  extends ServiceOptions, WorkOptions, Pick<FolderStoreOptions, "publicFolder" | "privateFolder"> {
  /** The policy's keeper. It signs receipts and anchors. */
  readonly signer: KeySigner;
  /** `practice` makes up its blocks, takes uploads from any key, and anchors nothing. */
  readonly node: SubtensorNode | "practice";
  /** Validators whose share is done here. They set no weights. Default: none. */
  readonly validators?: readonly Signer[];
  /** From the opening of one round to that of the next, at least. Default 60. */
  readonly roundMinutes?: number;
  /** Of the `.tar.gz`. Default 20 MiB. */
  readonly maxUploadBytes?: number;
  /** For each hotkey, refused ones included. Default 6. */
  readonly uploadsPerHour?: number;
  readonly fee?: FeeCheck;
  /** Makes the page served at `/`, such as `viewerPage` with the ledger inside. */
  readonly viewer?: () => Promise<string>;
  /** Dates requests. Default `Date.now`. */
  readonly clock?: Clock;
}

/**
 * Runs a keeper unattended. It takes miners' uploads and validators' bundles over HTTP, runs rounds,
 * anchors each head on the chain, and serves the ledger. It speaks no TLS: put a proxy in front.
 *
 * @throws `InputError` `NO_POLICY`, `NO_KEY` or `CANNOT_LISTEN`.
 */
export async function serveLedger(keeper: Keeper, given: ServeOptions): Promise<RunningService> {
  const options = checkObject("options", given);
  const { signer, node, fee, publicFolder, viewer, clock = Date.now } = options;
  const { roundMinutes = 60, maxUploadBytes = 20_971_520, uploadsPerHour = 6 } = options;
  checkNumber("roundMinutes", roundMinutes, { min: 0 });
  checkNumber("maxUploadBytes", maxUploadBytes, { min: 1, integer: true });
  checkNumber("uploadsPerHour", uploadsPerHour, { min: 1, integer: true });
  checkKind("publicFolder", publicFolder, "text");
  if (fee) checkKind("fee", fee, "a function");
  const policy = latestPolicy(checkKind("keeper", keeper, "an object").state);
  if (checkKind("signer", signer, "an object").address !== keeperOf(policy)) {
    throw new InputError("NO_KEY", `The policy's keeper is ${keeperOf(policy)}. Pass its key.`);
  }

  const life = beginLife(options, 8470);
  const desk = openDesk(keeper, life);
  const chain = node === "practice" ? practiceChain() : nodeChain(node);
  const coldkeyOf: FindColdkey =
    node === "practice"
      ? (hotkey) => Promise.resolve(hotkey)
      : registeredHotkeys(node, policy.subnet.netuid, life.pollMs);
  const folder = join(checkKind("privateFolder", options.privateFolder, "text"), "uploads");
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true, mode: 0o700 });

  const app = keeperRoutes({
    ...{ desk, signer, chain, coldkeyOf, folder, maxUploadBytes, uploadsPerHour, fee, clock },
    ...{ monitor: life.monitor, signal: life.signal, rules: options, publicFolder, viewer },
    authenticate: authenticator(signer.address, clock),
  });
  return life.run(
    app,
    () => [
      keepRounds(desk, { ...options, chain }, roundMinutes * 60_000, life),
      ...(node === "practice" ? [] : [keepAnchoring(desk, node, signer, life)]),
    ],
    () => desk.inTurn(() => Promise.resolve()),
  );
}
