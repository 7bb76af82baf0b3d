import { aggregate, defaultRulesetV2 } from "@tallyproof/composite";
import { medianConsensus } from "@tallyproof/consensus";
import { blockSeed, generateDataset } from "@tallyproof/dataset-generator";
import { gradeMemoryCase } from "@tallyproof/grader";
import { kingOfTheHill2 } from "@tallyproof/incentive";
import { createDetector, similarityOf } from "@tallyproof/similarity";

// 1. Cases: a family for each part of the score.
const family = (name, question, keyOf) => ({
  kind: "memory",
  name,
  version: 1,
  quota: { small: 10, medium: 30, full: 100 },
  generate(scene) {
    const bill = {
      firm: scene.coin(),
      units: scene.random.int(2, 40),
      price: scene.random.int(3, 90),
    };
    const text = scene.say("Invoice from <firm>: <units> {crates|boxes} at $<price> each.", bill);
    return { question, key: keyOf(bill), evidence: [scene.tell(text)] };
  },
});
const families = [
  family("reading", "Who sent it?", ({ firm }) => ({ kind: "value", expected: firm })),
  family("sums", "How much is due?", (b) => ({ kind: "money", expected: `$${b.units * b.price}` })),
];

// 2 and 3. One run: a verdict for each case, and a composite of your own parts.
function run(miner, seed) {
  const selection = { families: "own" };
  const dataset = generateDataset({
    seed,
    size: "small",
    generatorVersion: 3,
    families,
    selection,
  });
  const pairs = dataset.haystack.flatMap((batch) => batch.pairs);
  const cases = dataset.memoryCases.map((asked) => {
    const invoice = pairs.find(({ id }) => asked.evidence.includes(id)).prompt;
    const response = { text: miner.answer(invoice, asked.question) };
    const { score } = gradeMemoryCase(asked, response, { rules: defaultRulesetV2.memory });
    return { type: asked.family, score };
  });
  return aggregate(cases, { weights: { reading: 0.3, sums: 0.7 } });
}

// 4. Copies: whoever came first is the original.
const detector = createDetector({ algorithmVersion: 2 });
const printOf = ({ answer }) =>
  detector.fingerprint([{ path: "a.js", bytes: Buffer.from(String(answer)) }]);
const originalOf = (miner, earlier) =>
  earlier.find((other) => similarityOf(detector.compare(printOf(miner), printOf(other))) > 0.7);

// 5 and 6. Each validator runs its own seed, the median stands, and the best is king.
export function weigh(miners, validators, blockHash) {
  const entries = miners.map((miner, index) => {
    const { hotkey, firstSeen } = miner;
    const votes = validators.map((validator) => {
      const seed = blockSeed({ blockHash, agentId: hotkey, validatorHotkey: validator });
      const { composite, standardError } = run(miner, seed);
      return { validator, score: composite, standardError };
    });
    const { score, median } = medianConsensus(votes);
    const duplicateOf = originalOf(miner, miners.slice(0, index))?.hotkey;
    return { id: hotkey, hotkey, firstSeen, score, error: median.standardError, duplicateOf };
  });
  return kingOfTheHill2().weigh(entries);
}

// Functions stand in for miners. Run strangers' code only in a sandbox.
const skims = (text) => `It is from ${text.split(/[ :]/)[2]}.`;
function reckons(text, question) {
  const [, firm, units, price] = /from (\w+): (\d+) \w+ at \$(\d+)/.exec(text);
  return question.endsWith("due?") ? `You owe $${Number(units) * Number(price)}.` : firm;
}
const miners = [
  { hotkey: "ada", firstSeen: "2026-07-01T09:00:00Z", answer: skims },
  { hotkey: "bo", firstSeen: "2026-07-02T09:00:00Z", answer: reckons },
  { hotkey: "copycat", firstSeen: "2026-07-03T09:00:00Z", answer: reckons },
];
const { payouts, excluded } = weigh(miners, ["v1", "v2", "v3"], "ab".repeat(32));
for (const { hotkey, weight = 0, reason } of [...payouts, ...excluded])
  console.log(hotkey, weight, reason);
