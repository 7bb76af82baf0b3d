import { checkNumber, InputError } from "@tallyproof/core";
import { type Mechanism, weightsByHotkey } from "./mechanism.js";

/** Emission for the subnet owner's hotkey is burned by the chain. */
export interface Burn {
  /** The subnet owner's hotkey. */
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
export function withBurn(mechanism: Mechanism, { hotkey, share }: Burn): Mechanism {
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
