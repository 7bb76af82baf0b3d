import { decodeText, fields, mean, median, parseJson, validate } from "@tallyproof/core";
import { groupBy, isRecord } from "@tallyproof/core/internal";
import type { Entry, IncentiveConfig } from "@tallyproof/incentive";
import * as z from "zod";

/** Ditto's ledger of scores, ready to be weighed. */
export interface DittoLedger {
  readonly entries: readonly Entry[];
  /** The preset that Ditto's validators ran on a ledger of this shape, with its switches. */
  readonly config: IncentiveConfig;
  /** The share that the ledger says to burn. It does not name the owner's hotkey. */
  readonly burnShare?: number;
  readonly generatedAt?: string;
}

const QUORUM = 3;
const HEADROOM_CAP = 0.5;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][-+.\deE]*/g;

function rowSchema() {
  const seed = z.union([z.string(), z.int()]).transform(String);
  return z.object({
    miner_hotkey: z.string().min(1),
    agent_id: z.string().min(1),
    composite: fields.share(),
    n: z.int().min(0),
    first_seen: fields.time(),
    bench_version: z.int().min(0).nullish(),
    composite_stderr: z.number().min(0).nullish(),
    confirmation_composites: z.array(z.number()).nullish(),
    confirmation_seeds: z.array(seed).nullish(),
    confirmation_history: z.array(z.object({ seed, composite: fields.share() })).nullish(),
    continual_aggregate_method: z.string().nullish(),
    score_proofs: z.array(z.object({ composite: fields.share() })).nullish(),
  });
}
type Row = z.infer<ReturnType<typeof rowSchema>>;

/** Whether some parsed JSON is Ditto's ledger, or a bare list of its entries. */
export function isDittoLedger(value: unknown): boolean {
  const rows = isRecord(value) ? value.entries : value;
  if (!Array.isArray(rows)) return false;
  const [first] = rows as unknown[];
  if (first === undefined) return isRecord(value) && "generated_at" in value;
  return isRecord(first) && "miner_hotkey" in first && "agent_id" in first && "first_seen" in first;
}

/**
 * Reads what Ditto's `GET /scoring/scores` returns, or a bare list of its entries. It checks no
 * signatures; {@link checkDittoQuorum} does.
 *
 * @throws {@link InputError} naming `source` and the field at fault.
 */
export function parseDittoLedger(input: string | Uint8Array, source = "The ledger"): DittoLedger {
  const value = parseKeepingSeeds(decodeText(input, { source }), source);
  const schema = z.object({
    entries: z.array(rowSchema()),
    generated_at: fields.time().nullish(),
    active_bench_version: z.int().nullish(),
    burn_share: fields.share().nullish(),
    tie_weighting_mode: z.string().nullish(),
    dethrone_band_mode: z.string().nullish(),
  });
  const ledger = validate(schema, Array.isArray(value) ? { entries: value } : value, source);
  const { entries, generated_at, ...augustFields } = ledger;
  const params = {
    tiePooling: ledger.tie_weighting_mode === "pool",
    headroomCap: ledger.dethrone_band_mode === "headroom_capped" ? HEADROOM_CAP : null,
  };
  const isAugust = Object.keys(augustFields).length > 0;
  return {
    entries: entries.map(toEntry),
    config: isAugust ? { mechanism: "ditto-august", params } : { mechanism: "ditto-july" },
    burnShare: ledger.burn_share ?? undefined,
    generatedAt: generated_at ?? undefined,
  };
}

/** Seeds are bare 63-bit integers, which `JSON.parse` would round into one another. */
function parseKeepingSeeds(json: string, source: string): unknown {
  // Parsed as it is first, so that an error points into the user's own text.
  const rounded = parseJson(json, source);
  const quoted = json.replace(JSON_TOKEN, (token) =>
    /^-?\d{16,}$/.test(token) ? `"${token}"` : token,
  );
  return quoted.length === json.length ? rounded : JSON.parse(quoted);
}

function toEntry(row: Row): Entry {
  const seedScores = seedScoresOf(row);
  return {
    id: row.agent_id,
    hotkey: row.miner_hotkey,
    score: row.composite,
    firstSeen: row.first_seen,
    cases: row.n,
    version: row.bench_version ?? 1,
    error: row.composite_stderr ?? undefined,
    confirmedScore: confirmedScoreOf(row, [...seedScores.values()]),
    seedScores: seedScores.size > 0 ? Object.fromEntries(seedScores) : undefined,
  };
}

/** One value out of range voids the whole list, and a list of one says nothing. */
function confirmationsOf({ confirmation_composites }: Row): number[] {
  const scores = confirmation_composites ?? [];
  return scores.length >= 2 && scores.every((score) => score >= 0 && score <= 1) ? scores : [];
}

function seedScoresOf(row: Row): Map<string, number> {
  if (row.confirmation_history?.length) {
    const bySeed = [...groupBy(row.confirmation_history, ({ seed }) => seed)];
    return new Map(bySeed.map(([seed, runs]) => [seed, median(runs.map((run) => run.composite))]));
  }
  const scores = confirmationsOf(row);
  const seeds = row.confirmation_seeds ?? [];
  const matched = seeds.length === scores.length && new Set(seeds).size === seeds.length;
  return new Map(matched ? seeds.map((seed, index) => [seed, scores[index] ?? 0]) : []);
}

function confirmedScoreOf(row: Row, bySeed: readonly number[]): number | undefined {
  if (!row.confirmation_history?.length) {
    const scores = confirmationsOf(row);
    return scores.length > 0 ? median(scores) : undefined;
  }
  const proofs = (row.score_proofs ?? []).map((proof) => proof.composite);
  if (row.continual_aggregate_method === "mean_after_quorum" && proofs.length === QUORUM) {
    return mean([...proofs, ...bySeed]);
  }
  return bySeed.length > 1 ? median(bySeed) : undefined;
}
