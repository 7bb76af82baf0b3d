import fc from "fast-check";
import type { YumaParams } from "../src/index.js";
import type { FullInput } from "./yuma-oracle/epoch.js";

/** Mostly the values at which rules switch and roundings tie. */
function edgy(min: number, max: number, ...edges: number[]): fc.Arbitrary<number> {
  return fc.oneof(fc.constantFrom(min, max, ...edges), fc.noBias(fc.integer({ min, max })));
}

const u16 = edgy(0, 65_535, 1, 32_767, 32_768);
const rao = fc
  .oneof(fc.constantFrom(0n, 1n, 1000n), fc.noBias(fc.bigInt(0n, 1n << 58n)))
  .map(String);
const usually = fc.integer({ min: 0, max: 5 }).map((roll) => roll < 5);

function anyParams(size: number): fc.Arbitrary<YumaParams> {
  return fc.record({
    kappa: u16,
    bondsPenalty: edgy(0, 65_535),
    bondsMovingAverage: edgy(0, 1_000_000, 900_000),
    yuma3: fc.constantFrom(true, true, false),
    liquidAlpha: fc.boolean(),
    consensusMode: fc.constantFrom("current", "previous", "auto"),
    alphaLow: edgy(1638, 45_875),
    alphaHigh: edgy(45_875, 65_535),
    alphaSigmoidSteepness: fc.oneof(edgy(-32_768, 32_767, 0, 200, -200), edgy(0, 4000)),
    tempo: fc.constantFrom(360, 360, 0),
    activityCutoffFactorMilli: edgy(1000, 50_000),
    maxValidators: fc.oneof(fc.constant(64), fc.nat(size)),
    commitReveal: fc.boolean(),
    ownerUid: fc.option(fc.nat(size - 1), { freq: 2 }),
    stakeThreshold: fc.constantFrom("0", "1000"),
    taoWeight: fc.noBias(fc.bigInt(0n, (1n << 64n) - 1n)).map(String),
  });
}

/** A small subnet in any valid state. */
export const anyEpoch: fc.Arbitrary<FullInput> = fc.integer({ min: 1, max: 9 }).chain((size) => {
  const byUid = <Item>(item: fc.Arbitrary<Item>) =>
    fc.array(item, { minLength: size, maxLength: size });
  const uids = [...Array(size).keys()];
  const row = fc
    .tuple(fc.oneof(fc.constant(uids), fc.subarray(uids), fc.shuffledSubarray(uids)), byUid(u16))
    .map(([listed, values]) => listed.map((uid) => [uid, values[uid] ?? 0] as const));
  const recent = fc.constantFrom(640, 641, 900, 1000);
  return fc.record({
    params: anyParams(size),
    block: fc.constant(1000),
    lastEpochBlock: fc.constantFrom(640, 0),
    emission: fc.oneof(rao, fc.constant(String((1n << 64n) - 1n))),
    alphaStake: byUid(rao),
    taoStake: byUid(fc.oneof(fc.constant("0"), rao)),
    registeredAt: byUid(fc.oneof({ arbitrary: fc.constant(0), weight: 4 }, recent)),
    lastUpdate: byUid(fc.constantFrom(1000, 1000, 999, 900, 640, 639)),
    commitBlock: byUid(fc.option(recent, { freq: 2 })),
    validatorPermit: byUid(usually),
    weights: byUid(row),
    bonds: byUid(row),
    previousConsensus: fc.array(u16, { maxLength: size + 1 }),
  });
});
