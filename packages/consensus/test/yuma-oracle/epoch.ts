// Yuma Consensus in plain big integers, written to be read. The fast version is tested against it.
// Capital letters are vectors by uid or matrices by validator i and miner j.
import type { EpochInput, EpochState, SparseRow, YumaParams } from "../../src/yuma/types.js";
import {
  at,
  colnorm,
  div,
  foldColumns,
  frac,
  liquidRate,
  mapRow,
  max,
  median,
  min,
  mul,
  norm,
  type Row,
  sum,
  U,
  u16,
  type Vector,
} from "./arithmetic.js";

/** An input with nothing left to a default. */
export type FullInput = Required<EpochInput> & { readonly params: YumaParams };

const NO_ROW: Row = new Map();

export function oracleEpoch(input: FullInput): EpochState {
  const { params } = input;
  const { S, A, active, permitted, newPermits } = stake(input);
  const W = weights(input, permitted);

  const a = norm(A);
  const voters = [...A.keys()].filter((i) => at(A, i) > 0n);
  const C = A.map((_, j) => {
    const votes = voters.map((i) => ({ value: W[i]?.get(j) ?? 0n, stake: at(a, i) }));
    return median(votes, frac(params.kappa));
  });
  const clipped = W.map((row) => mapRow(row, (w, j) => min(w, at(C, j))));
  const I = norm(foldColumns(timesStake(clipped, A), (total, x) => total + x));

  const beta = frac(params.bondsPenalty);
  const forBonds = W.map((row) => mapRow(row, (w, j) => w + mul(beta, min(w, at(C, j)) - w)));
  const { D, stored } = params.yuma3
    ? yuma3Rule(input, { W, forBonds, A, C, I })
    : originalRule(input, { W, forBonds, A, C, I });

  const Z = sum(I) + sum(D);
  const pay = (x: bigint): string => String(mul(x, BigInt(input.emission)));
  const byStake = (sum(A) > 0n ? A : S).map(pay);
  return {
    active,
    validatorPermit: newPermits,
    stakeWeight: S.map(u16),
    consensus: C.map(u16),
    incentive: I.map(u16),
    dividends: D.map(u16),
    validatorTrust: clipped.map((row) => u16(sum(row.values()))),
    serverEmission: I.map((x) => pay(div(x, Z))),
    validatorEmission: Z === 0n ? byStake : D.map((x) => pay(div(x, Z))),
    emission: Z === 0n ? byStake : D.map((x, i) => pay(div(at(I, i) + x, Z))),
    bonds: stored.map((row, i) => (newPermits[i] ? [...row].map(([j, x]) => [j, u16(x)]) : [])),
  };
}

function stake({ params, block, alphaStake, taoStake, lastUpdate, validatorPermit }: FullInput) {
  const tau = (BigInt(params.taoWeight) * U) / ((1n << 64n) - 1n);
  const T = alphaStake.map((alpha, i) => BigInt(alpha) * U + BigInt(taoStake[i] ?? 0) * tau);
  const isOwner = (i: number): boolean => i === params.ownerUid;
  const S = norm(T.map((t, i) => (t / U < BigInt(params.stakeThreshold) && !isOwner(i) ? 0n : t)));

  const cutoff = Math.max(1, Math.floor((params.activityCutoffFactorMilli * params.tempo) / 1000));
  const active = lastUpdate.map((updated) => updated + cutoff >= block);
  const permitted = validatorPermit.map((permit, i) => permit || isOwner(i));
  const A = norm(S.map((s, i) => (active[i] && permitted[i] ? s : 0n)));

  const ranked = [...S.keys()].sort((i, k) => Number(at(S, k) - at(S, i)) || k - i);
  const top = new Set(ranked.slice(0, params.maxValidators));
  const newPermits = S.map((s, i) => (top.has(i) && s > 0n) || isOwner(i));
  return { S, A, active, permitted, newPermits };
}

function toRow(entries: SparseRow, keep: (j: number) => boolean): Row {
  return new Map(entries.filter(([j]) => keep(j)).map(([j, value]) => [j, BigInt(value)]));
}

function weights(input: FullInput, permitted: readonly boolean[]): Row[] {
  const { params, registeredAt, lastUpdate, commitBlock } = input;
  return input.weights.map((entries, i) => {
    const row = toRow(entries, (j) => {
      const registered = registeredAt[j] ?? 0;
      const removed =
        !permitted[i] ||
        (i === j && i !== params.ownerUid) ||
        (lastUpdate[i] ?? 0) <= registered ||
        (params.commitReveal && (commitBlock[i] ?? Infinity) < registered);
      return !removed;
    });
    const total = sum(row.values());
    return mapRow(row, (w) => div(w, total));
  });
}

function storedBonds({ bonds, registeredAt, block, lastEpochBlock, params }: FullInput): Row[] {
  const L = lastEpochBlock === 0 ? Math.max(0, block - params.tempo) : lastEpochBlock + 1;
  return bonds.map((entries) => toRow(entries, (j) => (registeredAt[j] ?? 0) < L));
}

function timesStake(rows: readonly Row[], A: Vector): Row[] {
  return rows.map((row, i) => mapRow(row, (x) => mul(x, at(A, i))));
}

function timesIncentive(N: readonly Row[], I: Vector): Vector {
  return N.map((row) => sum([...row].map(([j, x]) => mul(x, at(I, j)))));
}

function positive(entries: Iterable<[number, bigint]>): Row {
  return new Map([...entries].filter(([, x]) => x > 0n));
}

/** The moving average at the fixed rate, in ascending order. */
function movingAverage(target: readonly Row[], B: readonly Row[], params: YumaParams): Row[] {
  const alpha = U - (BigInt(params.bondsMovingAverage) * U) / 1_000_000n;
  return B.map((old, i) => {
    const row = target[i] ?? NO_ROW;
    const uids = [...new Set([...row.keys(), ...old.keys()])].sort((j, k) => j - k);
    return positive(
      uids.map((j) => [j, mul(alpha, row.get(j) ?? 0n) + mul(U - alpha, old.get(j) ?? 0n)]),
    );
  });
}

interface Steps {
  readonly W: readonly Row[];
  readonly forBonds: readonly Row[];
  readonly A: Vector;
  readonly C: Vector;
  readonly I: Vector;
}

function originalRule(input: FullInput, { forBonds, A, I }: Steps) {
  const delta = colnorm(timesStake(forBonds, A));
  const N = colnorm(movingAverage(delta, colnorm(storedBonds(input)), input.params));
  const largest = foldColumns(N, max);
  const stored = N.map((row) => mapRow(row, (x, j) => div(x, at(largest, j))));
  return { D: norm(timesIncentive(N, I)), stored };
}

function yuma3Rule(input: FullInput, steps: Steps) {
  const { params, previousConsensus } = input;
  const { forBonds, A, C, I } = steps;
  const B = storedBonds(input).map((row) => mapRow(row, frac));
  const mode = params.consensusMode;
  const previous = mode === "previous" || (mode === "auto" && frac(params.bondsPenalty) === U);
  const K =
    previous && previousConsensus.length > 0 ? C.map((_, j) => frac(previousConsensus[j] ?? 0)) : C;

  const M =
    params.liquidAlpha && K.some((k) => k > 0n)
      ? B.map((old, i) => liquidRow(listed(i, steps, params), old, K, params))
      : movingAverage(forBonds, B, params);
  const D = norm(timesIncentive(colnorm(M), I).map((x, i) => mul(x, at(A, i))));
  return { D, stored: M };
}

/** Row i of the weights for bonds, with just the entries that the chain lists, in its order. */
function listed(i: number, { W, forBonds, C }: Steps, params: YumaParams): Row {
  const entries = [...(forBonds[i] ?? NO_ROW)];
  const beta = frac(params.bondsPenalty);
  if (beta === 0n) return new Map(entries);
  if (beta === U) return new Map(entries.filter(([j]) => W[i]?.get(j) === 0n || at(C, j) > 0n));
  return positive(entries.sort(([j], [k]) => j - k));
}

/** An entry that comes after one with a higher uid reads as 0. */
function unshadowed(row: Row): Row {
  let highest = -1;
  return mapRow(row, (x, j) => ((highest = Math.max(highest, j)) === j ? x : 0n));
}

function liquidRow(target: Row, old: Row, K: Vector, params: YumaParams): Row {
  const [w, c] = [unshadowed(target), unshadowed(old)];
  return positive(
    mapRow(target, (weight, j) => {
      const alpha = liquidRate(w.get(j) ?? 0n, c.get(j) ?? 0n, at(K, j), params);
      return min(U, mul(alpha, weight) + mul(U - alpha, old.get(j) ?? 0n));
    }),
  );
}
