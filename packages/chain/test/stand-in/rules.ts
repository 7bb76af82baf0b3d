// The rules of one subnet, after runtime 425. They share no code with the checks under test.
import * as $ from "@dedot/shape";
import { hexToU8a } from "@dedot/utils";
import { decodeAddress } from "@tallyproof/core";
import { beacon, timelockDecrypt } from "./beacon.js";

export const SETTINGS = {
  Tempo: 20,
  CommitRevealWeightsEnabled: true,
  RevealPeriodEpochs: 1n,
  WeightsSetRateLimit: 5n,
  WeightsVersionKey: 0n,
  MinAllowedWeights: 1,
  MechanismCountCurrent: 1,
  SubnetEpochConsensus: "Yuma",
};

/** All that changes from block to block, as plain data. */
export function genesisWorld(netuid: number, owner: { hotkey: string; coldkey: string }) {
  return {
    netuid,
    owner,
    number: 0,
    time: 0,
    specVersion: 424,
    settings: { ...SETTINGS },
    lastEpochBlock: 0,
    epoch: 0,
    neurons: [] as { hotkey: string; coldkey: string; registeredAt: number; permit: boolean }[],
    /** By mechanism, and then by uid. */
    lastUpdate: [[], []] as number[][],
    weights: [{}, {}] as Record<number, number[][]>[],
    commits: [] as { who; mecid; epoch; block; commit; round }[],
    commitments: {} as Record<string, { block: number; info: object; epoch: number; used: number }>,
    nonces: {} as Record<string, number>,
    events: [] as object[],
  };
}
export type World = ReturnType<typeof genesisWorld>;

export class Refused extends Error {}
function ensure(holds: boolean, error: string) {
  if (!holds) throw new Refused(error);
}

const uidOf = ({ neurons }: World, who: string) => neurons.findIndex((it) => it.hotkey === who);
export const indexOf = (world: World, mecid: number) => world.netuid + 4096 * mecid;

/** Takes a free uid, or else the given one from its holder. */
export function register(world: World, neuron, uid = world.neurons.length) {
  world.neurons[uid] = { permit: false, ...neuron, registeredAt: world.number };
  for (const blocks of world.lastUpdate) blocks[uid] = world.number;
  for (const rows of world.weights) {
    rows[uid] = [];
    for (const pair of Object.values(rows).flat()) if (pair[0] === uid) pair[1] = 0;
  }
}

function spendRateLimit(world: World, who: string, mecid: number, error: string) {
  const last = world.lastUpdate[mecid][uidOf(world, who)];
  ensure(last === 0 || world.number - last >= world.settings.WeightsSetRateLimit, error);
  world.lastUpdate[mecid][uidOf(world, who)] = world.number;
}

function checkRow(world: World, who: string, { mecid, dests, weights, versionKey }) {
  const { neurons, settings } = world;
  ensure(mecid < settings.MechanismCountCurrent, "MechanismDoesNotExist");
  ensure(uidOf(world, who) >= 0, "HotKeyNotRegisteredInSubNet");
  ensure(dests.length === weights.length, "WeightVecNotEqualSize");
  ensure(versionKey >= settings.WeightsVersionKey, "IncorrectWeightVersionKey");
  const isPermitted = neurons[uidOf(world, who)].permit || who === world.owner.hotkey;
  ensure(isPermitted, "NeuronNoValidatorPermit");
  ensure(new Set(dests).size === dests.length, "DuplicateUids");
  ensure(Math.max(...dests) < neurons.length, "UidVecContainInvalidOne");
  ensure(dests.length >= settings.MinAllowedWeights, "WeightVecLengthIsLow");
}

function storeRow(world: World, who: string, { mecid, dests, weights }) {
  const scaled = (value) => Math.round((value * 65_535) / Math.max(...weights));
  world.weights[mecid][uidOf(world, who)] = dests.map((uid, at) => [uid, scaled(weights[at])]);
}

function setWeights(world: World, who: string, params) {
  const row = { mecid: 0, ...params };
  ensure(!world.settings.CommitRevealWeightsEnabled, "CommitRevealEnabled");
  checkRow(world, who, row);
  spendRateLimit(world, who, row.mecid, "SettingWeightsTooFast");
  storeRow(world, who, row);
}

/** Each throws {@link Refused} before it changes anything. */
export const CALLS = {
  SetWeights: setWeights,
  SetMechanismWeights: setWeights,
  CommitTimelockedMechanismWeights(world: World, who: string, params) {
    const { mecid, commit, revealRound, commitRevealVersion } = params;
    const { settings, epoch, number: block } = world;
    ensure(mecid < settings.MechanismCountCurrent, "MechanismDoesNotExist");
    ensure(settings.CommitRevealWeightsEnabled, "CommitRevealDisabled");
    ensure(commitRevealVersion === 4, "IncorrectCommitRevealVersion");
    ensure(uidOf(world, who) >= 0, "HotKeyNotRegisteredInSubNet");
    const queued = world.commits.filter((each) => each.who === who && each.epoch === epoch);
    ensure(queued.length < 10, "TooManyUnrevealedCommits");
    spendRateLimit(world, who, mecid, "CommittingWeightsTooFast");
    world.commits.push({ who, mecid, epoch, block, commit, round: Number(revealRound) });
  },
  SetCommitment(world: World, who: string, { info }) {
    ensure(uidOf(world, who) >= 0, "AccountNotAllowedCommit");
    const earlier = world.commitments[who];
    const used = 100 + (earlier?.epoch === world.epoch ? earlier.used : 0);
    ensure(used <= 3100, "SpaceLimitExceeded");
    world.commitments[who] = { block: world.number, info, epoch: world.epoch, used };
  },
};

const $Payload = $.Tuple($.U8a, $.Vec($.u16), $.Vec($.u16), $.u64);

function reveal(world: World, { who, mecid, commit, round }) {
  try {
    const plain = timelockDecrypt(hexToU8a(commit), beacon.pulse(round));
    const [hotkey, dests, weights, versionKey] = $Payload.tryDecode(Uint8Array.from(plain));
    ensure(Buffer.from(hotkey).equals(decodeAddress(who)), "another's commit");
    checkRow(world, who, { mecid, dests, weights, versionKey });
    storeRow(world, who, { mecid, dests, weights });
  } catch {
    // As on the chain, nothing says that a reveal failed.
    return;
  }
  const palletEvent = { name: "TimelockedWeightsRevealed", data: [indexOf(world, mecid), who] };
  const event = { pallet: "SubtensorModule", palletEvent };
  world.events.push({ phase: { type: "Initialization" }, event, topics: [] });
}

/** What a block does before its calls: the epoch, and the reveals that are due in it. */
export function beginBlock(world: World) {
  if (world.number - world.lastEpochBlock >= world.settings.Tempo) {
    [world.lastEpochBlock, world.epoch] = [world.number, world.epoch + 1];
  }
  const due = world.epoch - Number(world.settings.RevealPeriodEpochs);
  const lastRound = (world.time / 1000 - beacon.genesisTime) / beacon.period + 1;
  world.commits = world.commits.filter((commit) => {
    if (commit.epoch !== due || commit.round > lastRound) return commit.epoch >= due;
    reveal(world, commit);
    return false;
  });
}
