import { defineFormat, type FileFormat, fields, round6 } from "@tallyproof/core";
import * as z from "zod";

/** All that a miner may know of its evaluation. It holds no text that a run could have written. */
export interface MinerView {
  readonly format: "tallyproof/miner-view";
  readonly formatVersion: 1;
  /** `null` while a fault of ours leaves the agent with no score. */
  readonly score: number | null;
  /** What its model requests cost, over all problems. */
  readonly costUsd: number;
  /** How long it ran, over all problems. */
  readonly runTimeMs: number;
}

const header = { format: "tallyproof/miner-view", formatVersion: 1 } as const;

/** Reads a {@link MinerView}. */
export const minerViewFormat: FileFormat<MinerView> = /* @__PURE__ */ defineFormat(
  header.format,
  header.formatVersion,
  () =>
    z.strictObject({
      format: z.literal(header.format),
      formatVersion: z.literal(header.formatVersion),
      score: fields.share().nullable(),
      costUsd: z.number().min(0),
      runTimeMs: z.number().min(0),
    }),
);

/** Copies the three figures that a miner may see. A field added to a run stays hidden. */
export function minerView(run: Pick<MinerView, "score" | "costUsd" | "runTimeMs">): MinerView {
  const { score, costUsd, runTimeMs } = run;
  return { ...header, score: score === null ? null : round6(score), costUsd, runTimeMs };
}
