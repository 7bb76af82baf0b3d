import { groupBy } from "@tallyproof/core/internal";
import { div } from "./fixed-point.js";
import type { Epoch } from "./input.js";
import type { Stake } from "./stake.js";
import type { IgnoredWeights, SparseRow } from "./types.js";

/** A uid that has stake, weights or bonds to count. All other rows of the matrices are 0. */
export interface Validator {
  readonly uid: number;
  /** Its share of the active stake. */
  readonly stake: number;
  /** The weights that count, in the order in which they are stored. */
  readonly listedWeights: SparseRow;
  /** The bonds that count, in the order in which they are stored. */
  readonly listedBonds: SparseRow;
  /** By uid: first its normalised weights, then those that its bonds move towards. */
  readonly weights: Float64Array;
  /** By uid: first its stored bonds, then its new ones. */
  readonly bonds: Float64Array;
}

/** Lays out the weights and bonds that count in this epoch. */
export function readValidators(
  epoch: Epoch,
  stake: Stake,
): { validators: Validator[]; ignoredWeights: IgnoredWeights[] } {
  const { size } = epoch;
  const ignoredWeights: IgnoredWeights[] = [];
  const rows = epoch.weights.flatMap((row, uid) => {
    const share = stake.activeShare[uid] ?? 0;
    const bonds = epoch.bonds[uid] ?? [];
    if (share === 0 && row.length === 0 && bonds.length === 0) return [];
    const listedWeights = weightsThatCount(
      uid,
      stake.permitted[uid] ?? false,
      epoch,
      ignoredWeights,
    );
    return { uid, share, listedWeights, listedBonds: bondsThatCount(bonds, epoch) };
  });

  const cells = new Float64Array(2 * rows.length * size);
  const slice = (index: number): Float64Array => cells.subarray(index * size, (index + 1) * size);
  const validators = rows.map(({ uid, share, listedWeights, listedBonds }, index) => {
    const weights = slice(2 * index);
    const bonds = slice(2 * index + 1);
    spreadWeights(listedWeights, weights);
    for (const entry of listedBonds) bonds[entry[0]] = entry[1];
    return { uid, stake: share, listedWeights, listedBonds, weights, bonds };
  });
  return { validators, ignoredWeights };
}

function spreadWeights(row: SparseRow, into: Float64Array): void {
  let whole = 0;
  for (const entry of row) whole += entry[1];
  for (const entry of row) into[entry[0]] = div(entry[1], whole);
}

/** Adds the rest to `ignored`. */
function weightsThatCount(
  validator: number,
  permitted: boolean,
  epoch: Epoch,
  ignored: IgnoredWeights[],
): SparseRow {
  const { registeredAt, params } = epoch;
  const row = epoch.weights[validator] ?? [];
  const updated = epoch.lastUpdate[validator] ?? 0;
  const committed = (params.commitReveal ? epoch.commitBlock[validator] : null) ?? Infinity;
  const objection = (uid: number): IgnoredWeights["reason"] | undefined => {
    if (!permitted) return "no-permit";
    if (uid === validator && uid !== params.ownerUid) return "self-weight";
    const registered = registeredAt[uid] ?? 0;
    if (updated <= registered) return "set-before-registration";
    return committed < registered ? "committed-before-registration" : undefined;
  };
  if (row.every((entry) => objection(entry[0]) === undefined)) return row;

  const groups = groupBy(row, ([uid]) => objection(uid));
  for (const [reason, entries] of groups) {
    if (reason) ignored.push({ validator, uids: entries.map(([uid]) => uid), reason });
  }
  return groups.get(undefined) ?? [];
}

/** Bonds in a uid that changed hands since the last epoch are lost. */
function bondsThatCount(row: SparseRow, epoch: Epoch): SparseRow {
  const { registeredAt, lastEpochBlock, block, params } = epoch;
  const since = lastEpochBlock === 0 ? Math.max(0, block - params.tempo) : lastEpochBlock + 1;
  const counts = (entry: SparseRow[number]): boolean => (registeredAt[entry[0]] ?? 0) < since;
  return row.every(counts) ? row : row.filter(counts);
}
