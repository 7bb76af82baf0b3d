import { InputError } from "@tallyproof/core";
import { burnRefusal, type SubnetKeys } from "@tallyproof/incentive";
import { latestPolicy, type LedgerState, openRound } from "../state/state.js";

/** Opens no round whose burn the chain would pay. An open one goes on, as its policy is fixed. */
export function requireOwnersBurn(state: LedgerState, keys: SubnetKeys): void {
  const { burn } = latestPolicy(state).incentive;
  const refusal = burn && !openRound(state) && burnRefusal(burn.hotkey, keys);
  if (refusal) throw new InputError("WRONG_BURN", `${refusal.message} Change the policy's.`);
}
