import type { HarnessResponse, MemoryCase, ToolCall, ToolCase } from "@tallyproof/core";
import type { MemoryVerdict, ToolVerdict } from "@tallyproof/grader";
import type { GateRule } from "./aggregate.js";

/** What a gate may know of any case. Latency is left out, since it is never scored. */
export interface GradedBase {
  readonly score: number;
  readonly family?: string;
  /** Absent when the harness failed the case. */
  readonly response?: HarnessResponse | undefined;
  readonly observedCalls: readonly ToolCall[];
}

/** A tool case with what the harness did and what that earned. */
export interface GradedToolCase extends GradedBase {
  readonly type: "tool";
  readonly case: ToolCase;
  readonly verdict: ToolVerdict;
}

/** A memory case with what the harness said and what that earned. */
export interface GradedMemoryCase extends GradedBase {
  readonly type: "memory";
  readonly case: MemoryCase;
  readonly verdict: MemoryVerdict;
}

export type GradedCase = GradedToolCase | GradedMemoryCase;

/** Multiplies the composite by a factor that it reads off the whole run. */
export type Gate = GateRule<GradedCase>;
