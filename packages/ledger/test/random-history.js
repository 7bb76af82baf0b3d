// Plays random events on a ledger, and has the model judge every round.
import { randomStream } from "@tallyproof/core";
import { violations } from "./crown-model.js";
import { fastKeeper } from "./fast-keeper.js";

const LIAR = "v1";
const EVENTS_A_ROUND = 12;
const clamp = (score) => Math.min(1, Math.max(0, score));
const lowerMiddle = (values) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];

/** Counts each kind of event, each move of the crown and each broken promise. */
export function playHistory({ seed, events, uids, incentive }) {
  const random = randomStream(seed);
  const keeper = fastKeeper(incentive);
  const [miners, away, entries] = [[], [], new Map()];
  const tally = { events: {}, rounds: 0, crownMoves: 0, violations: {} };
  const count = (counts, name) => (counts[name] = (counts[name] ?? 0) + 1);
  let [keys, version, age, champion] = [0, 1, 0, null];
  const newKey = () => `key-${++keys}`;
  // Whatever befalls anyone often befalls the champion.
  const anyMiner = () => {
    const king = entries.get(champion)?.miner;
    return random.chance(0.05) && miners.includes(king) ? king : random.pick(miners);
  };

  function submit(miner, skill, habits = {}) {
    const entry = {
      miner,
      order: entries.size,
      skill,
      error: random.next() * 0.03,
      runs: new Map(),
      ...habits,
    };
    entry.id = keeper.submit(miner.hotkey);
    miner.entries.push(entry);
    entries.set(entry.id, entry);
  }
  // Skills rise within a version, all the way to a perfect score.
  const frontier = () => Math.min(1, 0.3 + age / 150);
  const newSkill = () => frontier() * (1 - 0.6 * random.next() * random.next());
  function seat(miner) {
    const uid = miners.length < uids ? miners.length : miners.indexOf(anyMiner());
    if (miners[uid]) away.push(miners[uid]);
    miners[uid] = miner;
  }
  function arrive(habits) {
    const miner = { hotkey: newKey(), coldkey: newKey(), entries: [] };
    seat(miner);
    submit(miner, newSkill(), habits);
  }
  function resubmit(gain, miner = anyMiner()) {
    submit(miner, clamp(Math.min(miner.entries.at(-1).skill, frontier()) + gain));
  }
  function toggleBan(miner = miners.find((it) => it.ban && random.chance(0.5)) ?? anyMiner()) {
    // A ban can name a new key only once a round has seen the swap.
    const key = miner.ban ?? miner.seen?.[random.pick(["hotkey", "coldkey"])];
    if (!key) return false;
    keeper.amend({ action: miner.ban ? "unban" : "ban", miner: key, reason: "Ruled." });
    miner.ban = miner.ban ? undefined : key;
  }
  function swap(kind, miner = anyMiner()) {
    // Snapshots show one swap of a neuron that they have seen at its uid.
    const { seen } = miner;
    const isAsSeen = seen?.round === tally.rounds && seen.uid === miners.indexOf(miner);
    if (!isAsSeen || seen.hotkey !== miner.hotkey || seen.coldkey !== miner.coldkey) return false;
    miner[kind] = newKey();
  }
  function comeBack() {
    const [miner] = away.splice(-random.int(1, 40), 1);
    // One that swapped a key unseen and then left is a stranger to the ledger.
    const isKnown =
      miner?.seen?.hotkey === miner?.hotkey && miner?.seen?.coldkey === miner?.coldkey;
    return miner && isKnown ? seat(miner) : false;
  }

  function upgrade() {
    keeper.adopt(++version);
    age = 0;
  }

  const kinds = Object.entries({
    "arrival and pruning": [25, () => arrive()],
    resubmission: [20, () => resubmit(0)],
    improvement: [10, () => resubmit(0.03 * random.next())],
    "thrown run": [5, () => arrive({ throws: true })],
    "forged outlier": [5, () => arrive({ outlier: random.next() })],
    "refuted lie": [5, () => arrive({ lie: random.next() })],
    return: [10, comeBack],
    "hotkey swap": [7, () => swap("hotkey")],
    "coldkey swap": [7, () => swap("coldkey")],
    "ban or unban": [6, () => toggleBan()],
  }).flatMap(([name, [share, act]]) => Array(share).fill([name, act]));

  function run({ submission, validator }) {
    const entry = entries.get(submission);
    if (validator === LIAR && entry.lie !== undefined)
      return { score: entry.lie, refuted: "A lie." };
    const runs = entry.runs.get(version) ?? [];
    // An upgrade is harder for the work that came before it.
    const skill = (entry.since ??= version) === version ? entry.skill : 0.4 * entry.skill;
    let result = { score: clamp(skill + 0.01 * random.normal()), standardError: entry.error };
    if (entry.throws && runs.length === 0) result = { score: 0, standardError: 0.4 };
    if (validator === LIAR && entry.outlier !== undefined)
      result = { score: entry.outlier, standardError: 0.4 };
    entry.runs.set(version, [...runs, result.score]);
    return result;
  }

  function closeRound() {
    const neurons = miners.map(({ hotkey, coldkey }) => ({ hotkey, coldkey }));
    const record = keeper.round(neurons, run);
    tally.rounds++;
    const present = miners.filter(({ ban }) => !ban);
    const standing = present.flatMap(({ entries: own }) =>
      own
        .filter(({ runs }) => runs.has(version))
        .map((it) => ({ ...it, score: lowerMiddle(it.runs.get(version)) })),
    );
    const broken = violations(standing, champion, record);
    const hasScore = (miner, on) => miner.entries.some(({ runs }) => runs.has(on));
    for (const miner of present) {
      if (miner.missedUpgrade && !hasScore(miner, version))
        broken.push("a returning miner was not scored");
      miner.missedUpgrade = false;
    }
    for (const miner of age === 0 ? [...away, ...miners.filter(({ ban }) => ban)] : []) {
      miner.missedUpgrade ||= hasScore(miner, version - 1);
    }
    for (const [uid, miner] of miners.entries())
      miner.seen = { ...neurons[uid], uid, round: tally.rounds };
    for (const name of broken) count(tally.violations, name);
    if (entries.get(record.champion)?.miner !== entries.get(champion)?.miner) tally.crownMoves++;
    champion = record.champion;
    age++;
  }

  keeper.adopt(version);
  arrive();
  for (let event = 1; event < events;) {
    const upgrades = age > 20 && random.chance(1 / 1500);
    const [name, act] = upgrades ? ["upgrade", upgrade] : random.pick(kinds);
    if (act() === false) continue;
    event++;
    count(tally.events, name);
    if (random.chance(1 / EVENTS_A_ROUND)) closeRound();
  }
  closeRound();
  return tally;
}
