import {
  type EpochInput,
  NEW_SUBNET_PARAMS,
  type SparseRow,
  yumaEpoch,
  type YumaParams,
} from "@tallyproof/consensus";
import { randomStream } from "@tallyproof/core";
import {
  type FullInput,
  oracleEpoch,
} from "../../../../packages/consensus/test/yuma-oracle/epoch.js";
import type { DataFolder } from "../../data-folder.js";
import { type RecordedScenario, stepsOf } from "../../yuma-scenarios.js";
import type { Benchmark } from "../benchmark.js";

const RECORDED = "yuma/epochs-large.json.gz";
const UIDS = 256;
const VALIDATORS = 64;

type Steps = [EpochInput, ...Partial<EpochInput>[]];

function recordedSteps(data: DataFolder, name: string): Steps | undefined {
  const scenarios = data.has(RECORDED) ? (data.json(RECORDED) as RecordedScenario[]) : [];
  const scenario = scenarios.find((candidate) => candidate.name === name);
  return scenario && stepsOf(scenario);
}

/** The same shape: 64 validators, each with noisy weights on all 192 miners. */
function generatedSteps(params: Partial<YumaParams>): Steps {
  const random = randomStream("bench", "yuma");
  const byUid = <Item>(make: (uid: number) => Item): Item[] =>
    Array.from({ length: UIDS }, (_, uid) => make(uid));
  const merit = byUid(() => random.int(1000, 50_000));
  const row = (): SparseRow =>
    merit.map((value, uid) => [uid, value + random.int(0, value >> 2)] as const).slice(VALIDATORS);
  const weights = (): SparseRow[] => byUid((uid) => (uid < VALIDATORS ? row() : []));
  const first: FullInput = {
    params: { ...NEW_SUBNET_PARAMS, consensusMode: "current", ...params },
    block: 1000,
    lastEpochBlock: 640,
    emission: "295200000000",
    alphaStake: byUid((uid) => String(random.int(1, uid < VALIDATORS ? 1e15 : 1e9))),
    taoStake: byUid(() => "0"),
    registeredAt: byUid(() => 1),
    lastUpdate: byUid(() => 999),
    commitBlock: byUid(() => null),
    validatorPermit: byUid((uid) => uid < VALIDATORS),
    weights: weights(),
    bonds: byUid(() => []),
    previousConsensus: [],
  };
  return [first, { block: 1360, lastEpochBlock: 1000, weights: weights() }];
}

/** Times the second epoch, which has bonds to read. */
function benchmark(name: string, scenario: string, params: Partial<YumaParams>): Benchmark {
  return {
    name,
    prepare(data) {
      const [first, second] = recordedSteps(data, scenario) ?? generatedSteps(params);
      const { bonds, validatorPermit, consensus: previousConsensus } = yumaEpoch(first);
      const input = { ...first, bonds, validatorPermit, previousConsensus, ...second } as FullInput;
      return { run: () => yumaEpoch(input), baseline: () => oracleEpoch(input) };
    },
  };
}

export default [
  benchmark("yuma-original", "dense-256/original", { yuma3: false }),
  benchmark("yuma3", "dense-256/yuma3", {}),
  benchmark("yuma-liquid", "dense-256/liquid", { liquidAlpha: true }),
] satisfies Benchmark[];
