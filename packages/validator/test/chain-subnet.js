// The toy subnet on a made-up real chain, whose uids and clock a test can move.
import { sha256 } from "@tallyproof/core";
import { key, toySubnet } from "./toy-subnet.js";

export const HOUR = 3_600_000;
const START = Date.UTC(2026, 0, 1);
const FIRST_BLOCK = 1000;

export async function chainSubnet({ blockMs = 12_000, ...settings } = {}) {
  /** `skew` is how far the keeper's clock is ahead, and `neurons` holds the names of keys. */
  const world = { now: START, skew: 0, neurons: [] };
  const toy = await toySubnet({ ...settings, clock: () => world.now + world.skew });
  const height = () => FIRST_BLOCK + Math.floor((world.now - START) / blockMs);
  const block = (number) => ({
    number,
    hash: `0x${sha256(`block ${number}`)}`,
    time: new Date(START + (number - FIRST_BLOCK) * blockMs).toISOString(),
  });
  const neuron = ({ hot, cold, registeredAt }) => ({
    hotkey: key(hot).address,
    coldkey: key(cold).address,
    ...(registeredAt && { registeredAt }),
  });
  const chain = {
    snapshot: async () => ({ block: block(height()), neurons: world.neurons.map(neuron) }),
    block: async (number) => (number <= height() ? block(number) : undefined),
  };
  const step = (changes = {}) => toy.round(undefined, { chain: { ...chain, ...changes } });

  return Object.assign(world, {
    ...toy,
    chain,
    block,
    step,
    /** Gives the uid of `old` to `hot`. */
    replace(old, hot, cold = `${hot}-cold`, registeredAt = undefined) {
      world.neurons[world.neurons.findIndex((it) => it.hot === old)] = { hot, cold, registeredAt };
    },
    enter(name, skill, options = {}) {
      const { miner: hot = name } = options;
      if (!world.neurons.some((it) => it.hot === hot))
        world.neurons.push({ hot, cold: `${hot}-cold` });
      world.now += 1000;
      return toy.enter(name, skill, options);
    },
    /** Some hours pass, and a round is taken as far as it goes. */
    async round(hours = 1) {
      world.now += hours * HOUR;
      const outcome = await step();
      if (outcome.status !== "awaiting-block") return outcome;
      world.now += 120_000;
      return step();
    },
    champion: () => Object.entries(toy.each("reason")).find(([, it]) => it === "champion")?.[0],
    verdict: async () => (await toy.audit()).verdict,
  });
}
