import { InputError } from "@tallyproof/core";
import { checkNumber, checkObject, checkShape } from "@tallyproof/core/internal";
import { type Mechanism, weightsByHotkey } from "./mechanism.js";

/** Emission for the subnet owner's hotkey is burned by the chain. */
export interface Burn {
  /** The subnet owner's hotkey, or another of its coldkey. Any other would be paid. */
  readonly hotkey: string;
  /** The part that is always burned, from 0 to 1. */
  readonly share: number;
}

/**
 * Keeps a share of the emission from the miners. When nobody is eligible all of it is burned, even
 * at a share of 0, so that there is always something to set on the chain.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` or `INVALID_FIELD`
 */
export function withBurn(mechanism: Mechanism, burn: Burn): Mechanism {
  checkShape("mechanism", mechanism, { weigh: "a function" });
  const { hotkey, share } = checkObject("burn", burn);
  checkNumber("burn.share", share, { min: 0, max: 1 });
  if (!hotkey) {
    throw new InputError(
      "INVALID_FIELD",
      "burn.hotkey is missing. Pass the subnet owner's hotkey.",
    );
  }
  return {
    name: mechanism.name,
    params: { ...mechanism.params, burn: { hotkey, share } },
    weigh(entries, context) {
      const weighing = mechanism.weigh(entries, context);
      if (weighing.burn) {
        throw new InputError(
          "INVALID_FIELD",
          `${mechanism.name} burns already. Add one burn only.`,
        );
      }
      const burn = { hotkey, weight: weighing.outcome === "paid" ? share : 1 };
      const payouts = weighing.payouts.map((payout) => ({
        ...payout,
        weight: payout.weight * (1 - share),
      }));
      return { ...weighing, weights: weightsByHotkey([...payouts, burn]), payouts, burn };
    },
  };
}

/** Who owns a subnet, and who holds its uids. */
export interface SubnetKeys {
  readonly owner: { readonly hotkey: string; readonly coldkey: string };
  readonly neurons: readonly { readonly hotkey: string; readonly coldkey: string }[];
}

/**
 * Why the chain would not burn a hotkey's emission, or nothing if it would. It burns that of the
 * owner's hotkey, and of every hotkey of the owner's coldkey.
 */
export function burnRefusal(
  hotkey: string,
  subnet: SubnetKeys,
):
  | { readonly reason: "burn-unregistered" | "burn-not-owner"; readonly message: string }
  | undefined {
  const keys = { hotkey: "text", coldkey: "text" } as const;
  const { owner, neurons } = checkShape("subnet", subnet, { owner: keys, neurons: [keys] });
  const neuron = neurons.find((each) => each.hotkey === hotkey);
  if (neuron && (hotkey === owner.hotkey || neuron.coldkey === owner.coldkey)) return undefined;
  const problem = neuron ? "is not the subnet owner's and would be paid" : "is not registered";
  return {
    reason: neuron ? "burn-not-owner" : "burn-unregistered",
    message: `The burn goes to ${hotkey}, which ${problem}. The owner's hotkey is ${owner.hotkey}.`,
  };
}
