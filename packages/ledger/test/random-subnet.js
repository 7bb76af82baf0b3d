// Plays a toy subnet at random, and keeps its own account of who lied and who copied whom.
import { isDeepStrictEqual } from "node:util";
import { randomStream } from "@tallyproof/core";
import { LedgerError } from "@tallyproof/ledger";
import { practiceChain } from "@tallyproof/validator";
import { key, program, resigned, toySubnet } from "../../validator/test/toy-subnet.js";

const VALIDATORS = ["v1", "v2", "v3", "v4"];
const MINERS = ["m1", "m2", "m3", "m4"];
const MECHANISMS = ["king-of-the-hill", "ditto-august", "ridges", "redteam"];
const NEWER = ["king-of-the-hill@2", "king-of-the-hill@2", "king-of-the-hill", "ridges"];

/** A subnet after `steps` random events, perhaps in the middle of a round. */
export async function randomSubnet(seed, steps, roundRules) {
  const random = randomStream(seed);
  const toy = await toySubnet({ validators: VALIDATORS, roundRules });
  const model = { entries: new Map(), lies: new Set(), absent: new Set() };
  const events = eventsOf(toy, model, random);
  for (let step = 0; step < steps; step++) await random.pick(events)();
  return { toy, ...model };
}

function eventsOf(toy, { entries, lies, absent }, random) {
  const { state } = toy;
  const anyOf = (items) => random.pick([...items, "0".repeat(64)]);
  const validator = () => random.pick(VALIDATORS);

  async function enter(author = `author ${entries.size}`) {
    const miner = random.pick(MINERS);
    const skills = [1, 2, 3].map(() => random.int(10, 90) / 100);
    const options = { miner, code: program(author) };
    entries.set(await toy.enter(`entry ${entries.size}`, skills, options), { author, skills });
  }

  const practice = practiceChain();
  async function snapshot(ledger) {
    const { neurons, ...rest } = await practice.snapshot(ledger);
    return { ...rest, neurons: neurons.filter(({ hotkey }) => !absent.has(hotkey)) };
  }
  const advance = (here) => toy.round(here, { chain: { ...practice, snapshot } });

  /** Signs a score that its evidence does not give. Beside an honest one it is a conflict. */
  async function lie(name, bundle) {
    const shift = random.pick([0.25, 0.5, 0.75]);
    const change = ({ result }) => ({ result: { score: (result.score + shift) % 1 } });
    for (const { id, status } of await toy.import(await resigned(bundle, name, change))) {
      if (status !== "refused") lies.add(id);
    }
  }

  const sent = [];
  async function deliver(name = validator()) {
    sent.push([name, await toy.share(name)]);
    await toy.import(sent.at(-1)[1]);
  }

  /** The owner acts whether or not the rules allow it just then. */
  async function attempt(action) {
    const before = structuredClone(state);
    await action().catch((error) => {
      if (!(error instanceof LedgerError)) throw error;
      if (!isDeepStrictEqual(state, before)) throw new Error(`It left a trace: ${error.message}`);
    });
  }
  const amend = (amendment) => attempt(() => toy.amend(amendment));

  const ban = (action) => amend({ action, miner: key(random.pick(MINERS.slice(0, 2))).address });
  const changeRules = () =>
    attempt(() =>
      toy.adopt({
        params: { version: random.int(1, 3) },
        incentive: { mechanism: random.pick(state.policies[0].roundRules ? NEWER : MECHANISMS) },
        validators: VALIDATORS.slice(random.int(0, 1)),
      }),
    );

  return [
    enter,
    enter,
    () => enter(`author ${random.int(0, entries.size)}`),
    () => advance([]),
    () => advance(VALIDATORS.filter(() => random.next() < 0.7)),
    () => advance(VALIDATORS),
    () => advance(VALIDATORS).then(changeRules),
    changeRules,
    () => toy.wait(25) && advance(VALIDATORS.slice(random.int(1, 4))),
    () => advance([]).then(() => deliver()),
    async (name = validator()) => advance([]).then(async () => lie(name, await toy.share(name))),
    () => sent.length > 0 && lie(...random.pick(sent)),
    () => amend({ action: "void", score: anyOf(state.scores.keys()) }),
    () => amend({ action: "reinstate", submission: anyOf(entries.keys()) }),
    () => amend({ action: "abandon", round: Math.max(1, state.rounds.length) }),
    () => ban(random.pick(["ban", "unban"])),
    (hotkey = key(random.pick(MINERS)).address) => absent.delete(hotkey) || absent.add(hotkey),
  ];
}
