import type { Cheat } from "./cheat.js";
import { memoryCheats } from "./memory-cheats.js";
import { toolCheats } from "./tool-cheats.js";

/** The shortcuts that a miner would try first: those against memory cases, then tool cases. */
export function builtInCheats(): Cheat[] {
  return [...memoryCheats(), ...toolCheats()];
}
