import { type SubtensorNode, weightsToSend } from "@tallyproof/chain";
import { InfrastructureError } from "@tallyproof/core";
import { checkKind, checkObject, messageOf } from "@tallyproof/core/internal";
import { latestPolicy, openDuties } from "@tallyproof/ledger";
import {
  type FollowOptions,
  followLedger,
  type KeySigner,
  type ShareOptions,
} from "@tallyproof/validator";
import { keeperClient } from "../protocol/client.js";
import { codeOf } from "../running/monitor.js";
import { beginLife, type RunningService, type ServiceOptions } from "../running/service.js";
import { checkLedger } from "./check-ledger.js";
import { openMemory } from "./memory.js";
import { regradePrivate } from "./regrade.js";
import { secretsOf } from "./secrets.js";
import { doShare, type Owed } from "./share.js";
import { ledgerWatcher } from "./watch.js";
import { keepWeightsSet } from "./weights.js";

/** Options of {@link runValidator}. */
export interface ValidateOptions
  extends ServiceOptions, ShareOptions, Pick<FollowOptions, "cache" | "fromCheckpoint"> {
  /** Run one key in one place only: two scores for one run are a conflict, and neither counts. */
  readonly validator: KeySigner;
  /** `practice` checks nothing against a chain, and sets no weights. */
  readonly node: SubtensorNode | "practice";
  /** The address that founded the ledger. Without it, the first ledger that the URL shows is believed. */
  readonly owner?: string | undefined;
}

/**
 * Runs a validator unattended. It follows the keeper's ledger, audits what is new, also against the
 * chain, does its share, and sets the weights. While the keeper is down or its ledger fails, it
 * keeps the last verified weights alive, logs errors, and fails its health check.
 *
 * @throws `InputError` `BAD_URL` or `CANNOT_LISTEN`.
 */
export async function runValidator(url: string, given: ValidateOptions): Promise<RunningService> {
  const options = checkObject("options", given);
  const { node, validator, shelf, challenges, cache, fromCheckpoint } = options;
  checkKind("validator", validator, "an object");
  checkKind("shelf", shelf, "an object");
  checkKind("challenges", challenges, "a list");
  if (node !== "practice") checkKind("node", node, "an object");
  const life = beginLife(options, 8471);
  const { monitor, signal } = life;
  const client = keeperClient(url, { signal, patienceSeconds: 10 });
  const onNote = (message: string): void => {
    monitor.log("info", "ledger-note", message);
  };
  const follower = await followLedger(url, { cache, fromCheckpoint, onNote });
  const memory = await openMemory(shelf, validator.address);
  const records = monitor.gauge("verified_records", "Records that have passed the audit.");
  const stale = monitor.gauge("ledger_stale", "1 while the ledger is out of reach or fails.");
  const watch = ledgerWatcher(monitor);
  const work = { ...options, signal, readObject: follower.folder.readObject };
  let owed: Owed | undefined;

  async function verify(): Promise<Owed> {
    const earlier = memory.verified.value;
    const { audit, asOf, cursor } = await checkLedger(follower, options, earlier?.cursor);
    const { state } = audit;
    const { subnet, owner, validators } = latestPolicy(state);
    const secrets = secretsOf(state, client, options);
    // One that only sets weights is given nothing private.
    const regraded = validators.includes(validator.address)
      ? await regradePrivate(state, secrets, work, earlier?.regraded)
      : earlier?.regraded;
    watch(audit, asOf);
    if (!earlier && !options.owner) {
      const message = `Following subnet ${subnet.netuid}. Check that its ledger's owner is ${owner}.`;
      monitor.log("warn", "first-audit", message, { owner });
    }
    const weights = cursor && weightsToSend(state);
    await memory.verified.set({ cursor, weights: weights ?? earlier?.weights, regraded });
    if (weights && weights.round !== earlier?.weights?.round) {
      const { round } = weights;
      monitor.log("info", "round-verified", `Round ${round} is verified.`, { round });
    }
    records.set(state.length);
    const duties = openDuties(state).filter(({ claim }) => claim.validator === validator.address);
    return { duties, secrets };
  }

  async function follow(): Promise<void> {
    owed = await verify().catch((cause: unknown) => {
      owed = undefined;
      stale.set(1);
      const round = memory.verified.value?.weights?.round;
      const fallBack = round
        ? `KEEPING THE WEIGHTS OF ROUND ${round} ALIVE, the last that were verified.`
        : "There are no verified weights to set.";
      throw new InfrastructureError(codeOf(cause), `${messageOf(cause)} ${fallBack}`, { cause });
    });
    stale.set(0);
  }

  /** A loop of its own, so that hours of runs hold up no audit and no weights. */
  async function share(): Promise<void> {
    if (!owed?.duties.length) return;
    // An audit that ended meanwhile may still list what is now done.
    await doShare(owed, client, work, monitor).finally(() => (owed = undefined));
  }

  return life.run(monitor.routes, () => [
    monitor.repeat("ledger", life.pollMs, follow),
    monitor.repeat("share", life.pollMs, share),
    ...(node === "practice" ? [] : [keepWeightsSet(node, validator, memory, life)]),
  ]);
}
