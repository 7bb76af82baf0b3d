import { isRecord } from "@tallyproof/core/internal";
import type { DittoAggregate } from "@tallyproof/ditto";

const ZERO_IS_A_VALUE =
  /^(confidence|metamorphic_consistency|conversational_sanity|transform_robustness|calibration_brier)$/;

/** Drops the fields that Ditto leaves out when empty, at any depth, so that the rest can be compared. */
export function sparse(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sparse);
  if (!isRecord(value)) return value;
  const filled = Object.entries(value).filter(([key, member]) =>
    Array.isArray(member)
      ? member.length > 0
      : Boolean(member) || (member === 0 && ZERO_IS_A_VALUE.test(key)),
  );
  return Object.fromEntries(filled.map(([key, member]) => [key, sparse(member)]));
}

/** The gates under the names of the reference data. */
export function gateFactors({ gates, gate }: Pick<DittoAggregate, "gates" | "gate">): unknown {
  const factors = gates.map(({ name, factor }) => [name.replace("-", "_"), factor] as const);
  return { ...Object.fromEntries(factors), gate };
}
