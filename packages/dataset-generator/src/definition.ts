import type { RunSize, ToolDefinition } from "@tallyproof/core";
import type { FamilyOutput } from "./engine/cases.js";
import type { Run, Voice } from "./engine/run.js";
import type { Family } from "./family.js";

/** A family, as far as choosing it goes. */
export type FamilyHeader = Pick<Family, "kind" | "name" | "quota">;

/** All that sets one generator version apart. */
export interface Definition {
  /** Mixed into the seed, so that one definition's runs tell nothing of another's. */
  readonly stream: readonly string[];
  readonly voice: Voice;
  readonly systemPrompt: string;
  readonly tools: readonly ToolDefinition[];
  readonly families: readonly FamilyHeader[];
  /** Writes the built-in families, and adds the names that they claim to `taken`. */
  write(
    run: Run,
    scenesOf: (family: FamilyHeader, size: RunSize) => number,
    taken: Set<string>,
  ): FamilyOutput[];
  /** Decides when the cases of any family are asked. Each comes in with the earliest wave for it. */
  schedule(output: FamilyOutput, run: Run): FamilyOutput;
}
