import type { Neuron } from "../records/chain.js";
import type { LedgerState, Miner, Round, RecordedSubmission } from "./state.js";

export function minerOf({ miners }: LedgerState, hotkey: string): Miner {
  const miner = miners.get(hotkey) ?? { submissions: [], live: [] };
  miners.set(hotkey, miner);
  return miner;
}

export function submissionsOf(
  { submissions }: LedgerState,
  ids: readonly string[],
): RecordedSubmission[] {
  return ids.flatMap((id) => submissions.get(id) ?? []);
}

/** The live submissions of the hotkeys that are registered in a round, in order of first sight. */
export function liveSubmissions(state: LedgerState, { chain }: Round): RecordedSubmission[] {
  const ids = chain.neurons.flatMap(({ hotkey }) => state.miners.get(hotkey)?.live ?? []);
  return submissionsOf(state, ids).sort((a, b) => a.index - b.index);
}

/** Brings back what a miner had bettered, or everybody's, since that may now be its best. */
export function revive(state: LedgerState, submission?: RecordedSubmission): void {
  const miners = submission ? [minerOf(state, submission.payee)] : state.miners.values();
  for (const miner of miners) {
    if (miner.live.length < miner.submissions.length) miner.live = [...miner.submissions];
  }
}

/** Whom a submission paid, and who owned it, in a past round. */
export function keysIn(
  submission: RecordedSubmission,
  round: number,
): Pick<RecordedSubmission, "payee" | "owner"> {
  return submission.formerly.find(({ until }) => round < until) ?? submission;
}

/** Lets submissions and bans follow the keys that were swapped since the last round's snapshot. */
export function followSwaps(state: LedgerState, before: readonly Neuron[], round: Round): void {
  const { neurons } = round.chain;
  const lastColdkeys = new Map(before.map(({ hotkey, coldkey }) => [hotkey, coldkey]));
  const holds = (list: readonly Neuron[], key: keyof Neuron, value: string): boolean =>
    list.some((neuron) => neuron[key] === value);

  for (const [uid, neuron] of neurons.entries()) {
    const { hotkey, coldkey } = neuron;
    const old = before[uid];
    const isSwap =
      old &&
      !lastColdkeys.has(hotkey) &&
      isSameRegistration(old, neuron) &&
      !holds(neurons, "hotkey", old.hotkey);
    if (isSwap) moveHotkey(state, old.hotkey, hotkey, round);

    const last =
      state.miners.get(hotkey)?.coldkey ?? (isSwap ? old.coldkey : lastColdkeys.get(hotkey));
    if (last === undefined || last === coldkey) continue;
    // A hotkey that is handed to another miner brings its ban along, but does not spread it.
    const isWhole = !holds(neurons, "coldkey", last) && !holds(before, "coldkey", coldkey);
    inherit(state, isWhole ? coldkey : hotkey, last);
    for (const [held, miner] of state.miners) {
      if (held !== hotkey && !(isWhole && miner.coldkey === last)) continue;
      miner.coldkey = coldkey;
      rekey(state, miner, { owner: coldkey }, round);
    }
  }
}

/** A recycled uid has a new block of registration. Without those, the coldkey must tell. */
function isSameRegistration(old: Neuron, neuron: Neuron): boolean {
  const known = old.registeredAt !== undefined && neuron.registeredAt !== undefined;
  return known ? old.registeredAt === neuron.registeredAt : old.coldkey === neuron.coldkey;
}

function moveHotkey(state: LedgerState, from: string, to: string, round: Round): void {
  inherit(state, to, from);
  const moved = state.miners.get(from);
  if (!moved) return;
  rekey(state, moved, { payee: to }, round);
  const { submissions = [], live = [] } = state.miners.get(to) ?? {};
  state.miners.delete(from);
  state.miners.set(to, {
    coldkey: moved.coldkey,
    submissions: [...moved.submissions, ...submissions],
    live: [...moved.live, ...live],
  });
}

function inherit({ formerKeys }: LedgerState, heir: string, key: string): void {
  const keys = [...(formerKeys.get(heir) ?? []), key, ...(formerKeys.get(key) ?? [])];
  formerKeys.set(heir, [...new Set(keys)]);
}

function rekey(
  state: LedgerState,
  miner: Miner,
  keys: Partial<Pick<RecordedSubmission, "payee" | "owner">>,
  { number }: Round,
): void {
  for (const submission of submissionsOf(state, miner.submissions)) {
    const { payee, owner } = submission;
    submission.formerly.push({ until: number, payee, owner });
    Object.assign(submission, keys);
  }
}
