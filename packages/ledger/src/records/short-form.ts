import { canonicalJson, validate } from "@tallyproof/core";
import { isRecord, once } from "@tallyproof/core/internal";
import { chainChangesSchema, changesBetween, type Neuron, neuronsAfter } from "./chain.js";
import type { LedgerRecord, RecordBodies } from "./record.js";

type Paid = Pick<RecordBodies["weights"], "weights" | "payload">;

/** What the records so far have said, and a line of version 2 therefore need not repeat. */
export interface Said {
  readonly neurons: readonly Neuron[];
  readonly paid?: Paid;
}

/** What has been said once `record` has. */
export function saidAfter(said: Said, record: LedgerRecord): Said {
  if (record.type === "round") return { ...said, neurons: record.chain.neurons };
  if (record.type !== "weights") return said;
  return { ...said, paid: { weights: record.weights, payload: record.payload } };
}

/** A record as its line holds it: with the uids that changed, and the weights only if they did. */
export function shortForm(record: LedgerRecord, { neurons: before, paid }: Said): object {
  if (record.formatVersion === 1) return record;
  if (record.type === "round") {
    const { neurons, ...chain } = record.chain;
    const changes = changesBetween(before, neurons);
    return changes ? { ...record, chain: { ...chain, ...changes } } : record;
  }
  if (record.type !== "weights" || !paid) return record;
  const { weights, payload, ...rest } = record;
  return canonicalJson({ weights, payload }) === canonicalJson(paid) ? rest : record;
}

const changesSchema = /* @__PURE__ */ once(chainChangesSchema);

/** Puts back what {@link shortForm} left out of a line. The result is still to be checked. */
export function wholeForm(line: unknown, said: Said): unknown {
  if (!isRecord(line) || line.formatVersion !== 2) return line;
  if (line.type === "weights" && !("weights" in line)) return { ...said.paid, ...line };
  if (line.type !== "round" || !isRecord(line.chain) || !("changes" in line.chain)) return line;
  const changes = validate(changesSchema(), line.chain, "its chain");
  return { ...line, chain: { ...line.chain, neurons: neuronsAfter(said.neurons, changes) } };
}
