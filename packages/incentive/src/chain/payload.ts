import { InputError } from "@tallyproof/core";
import {
  checkKind,
  checkNumber,
  checkObject,
  checkShape,
  compareText,
} from "@tallyproof/core/internal";
import { checkSetWeights, type SubnetState } from "./checks.js";
import { toU16 } from "./u16.js";

/** Where weights are going. Any further fact about the subnet turns on the chain's check of it. */
export interface PayloadTarget extends Omit<SubnetState, "size" | "commitReveal" | "versionKey"> {
  readonly netuid: number;
  /** The subnet's hotkeys in order of uid, as in the SDK's `metagraph.hotkeys`. */
  readonly hotkeys: readonly string[];
  /** Which of the subnet's mechanisms. Left out, the SDK takes 0. */
  readonly mechanismId?: number;
  /** The version key to send. Left out, SDK 11 sends 0, and earlier ones their own version. */
  readonly versionKey?: number;
  /** The subnet's own version key. The chain refuses a lower one. */
  readonly leastVersionKey?: number | bigint;
}

/** Keyword arguments for the Bittensor SDK: `bittensor.set_weights(wallet=wallet, **payload)`. */
export interface SetWeightsPayload {
  readonly netuid: number;
  /** Ascending, since under liquid alpha the chain treats any other order differently. */
  readonly uids: readonly number[];
  /** Already u16, which the SDK's own conversion leaves as they are. */
  readonly weights: readonly number[];
  readonly mechid?: number;
  readonly version_key?: number;
}

/** A weight that does not reach the chain. */
export interface DroppedWeight {
  readonly hotkey: string;
  readonly weight: number;
  readonly reason: "unregistered" | "rounds-to-zero";
}

/** What {@link weightsPayload} returns. There is a payload only if the chain would take it. */
export type PayloadResult = { readonly dropped: readonly DroppedWeight[] } & (
  | { readonly status: "ready"; readonly payload: SetWeightsPayload }
  | {
      readonly status: "refused";
      /** `nothing-to-set`, or the chain's own name for its refusal. */
      readonly reason: string;
      readonly message: string;
    }
);

/**
 * Turns weights by hotkey into what the SDK's `set_weights` takes, and runs the chain's checks on
 * it beforehand. `@tallyproof/chain` sends it.
 *
 * @throws {@link InputError} `DUPLICATE_ID` or `OUT_OF_RANGE`.
 * @example
 * weightsPayload({ b: 0.9, a: 0.1 }, { netuid: 118, hotkeys: ["a", "b"] });
 * // payload: { netuid: 118, uids: [0, 1], weights: [7282, 65535] }
 */
export function weightsPayload(
  weights: Readonly<Record<string, number>>,
  target: PayloadTarget,
): PayloadResult {
  const { netuid, hotkeys, mechanismId, versionKey, leastVersionKey, ...subnet } = checkObject(
    "target",
    target,
  );
  checkKind("weights", weights, "an object");
  const uidByHotkey = uidsOf(checkShape("hotkeys", hotkeys, ["text"]));
  const given = new Map(Object.entries(weights).sort(([a], [b]) => compareText(a, b)));
  for (const [hotkey, weight] of given) checkNumber(`The weight of ${hotkey}`, weight, { min: 0 });

  const dense = hotkeys.map((hotkey) => given.get(hotkey) ?? 0);
  const { uids, values } = dense.length > 0 ? toU16([...dense.keys()], dense) : NO_WEIGHTS;
  const sent = new Set(uids);
  const dropped = [...given].flatMap(([hotkey, weight]): DroppedWeight[] => {
    const uid = uidByHotkey.get(hotkey);
    if (uid === undefined) return [{ hotkey, weight, reason: "unregistered" }];
    return sent.has(uid) ? [] : [{ hotkey, weight, reason: "rounds-to-zero" }];
  });

  const call = { netuid, mechanismId, versionKey, uids, values };
  const verdict = checkSetWeights(call, {
    ...subnet,
    size: hotkeys.length,
    versionKey: leastVersionKey,
  });
  if (uids.length === 0) {
    const message = "No registered hotkey has a weight. Add a burn, which takes what nobody earns.";
    return { status: "refused", reason: "nothing-to-set", message, dropped };
  }
  if (!verdict.accepted) {
    return { status: "refused", reason: verdict.error, message: verdict.message, dropped };
  }
  const payload = {
    netuid,
    uids,
    weights: values,
    ...(mechanismId !== undefined && { mechid: mechanismId }),
    ...(versionKey !== undefined && { version_key: versionKey }),
  };
  return { status: "ready", payload, dropped };
}

const NO_WEIGHTS = { uids: [], values: [] };

function uidsOf(hotkeys: readonly string[]): Map<string, number> {
  const uids = new Map<string, number>();
  for (const [uid, hotkey] of hotkeys.entries()) {
    const earlier = uids.get(hotkey);
    if (earlier !== undefined) {
      const problem = `Hotkey ${hotkey} has both uid ${earlier} and uid ${uid}`;
      throw new InputError("DUPLICATE_ID", `${problem}. List each hotkey once, in order of uid.`);
    }
    uids.set(hotkey, uid);
  }
  return uids;
}
