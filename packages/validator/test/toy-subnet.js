// A subnet whose challenge runs no code, so that tests can play many rounds quickly. It is plain
// JavaScript because a child process loads it too.
import { randomStream, sha256 } from "@tallyproof/core";
import { auditLedger, openDuties, scoreMessage, summariseLedger } from "@tallyproof/ledger";
import {
  admit,
  adoptPolicy,
  amend,
  draftPolicy,
  importBundles,
  memoryStore,
  objectsOn,
  openKeeper,
  practiceChain,
  runRound,
  runShare,
  signerFromSeed,
  signTicket,
} from "@tallyproof/validator";

const keys = new Map();
export function key(name) {
  if (!keys.has(name)) keys.set(name, signerFromSeed(Buffer.from(sha256(name), "hex")));
  return keys.get(name);
}

/** A program that is unlike that of any other `author`. */
export function program(author, statements = 40) {
  const random = randomStream(author);
  const term = (depth) =>
    depth === 0
      ? random.pick(["x", "f(x)", "y[0]", "x.y", `${random.int(0, 9999)}`])
      : `(${term(random.int(0, depth - 1))} ${random.pick([..."+-*/%&|<"])} ${term(depth - 1)})`;
  const forms = [() => `x = ${term(4)};`, () => `if (${term(2)}) y.push(${term(3)});`];
  return Array.from({ length: statements }, () => random.pick(forms)()).join("\n");
}

/** A submission says how good it is under each version, and its seed adds a little noise. */
export const toyChallenge = {
  id: "toy@1",
  plan: ({ version = 1, screenAt = 0.2 }) => [
    {
      name: "screen",
      role: "screener",
      validators: 1,
      seed: "own",
      passAt: screenAt,
      terms: { version },
    },
    { name: "final", role: "final", validators: 3, seed: "own", terms: { version } },
  ],
  build: async (files) =>
    files.some(({ path }) => path === "broken")
      ? { ok: false, fault: { owner: "submission", code: "build-failed", message: "No." }, log: "" }
      : { ok: true, image: { digest: "sha256:toy", remove: async () => {} }, log: "" },
  async run({ files, seed, stage }) {
    const skills = JSON.parse(Buffer.from(files.find(({ path }) => path === "skill").bytes));
    const skill = skills[stage.terms.version - 1] ?? skills[0];
    return { seed, points: Math.round(skill * 1000) + randomStream(seed).int(0, 4) };
  },
  grade({ seed }, evidence) {
    if (evidence.seed !== seed) throw new Error("The evidence is of another seed.");
    return { score: evidence.points / 1000 };
  },
};

const file = (path, text) => ({ path, bytes: Buffer.from(text) });

export async function toySubnet({
  store = memoryStore(),
  validators = ["v1", "v2", "v3"],
  clock,
  ...settings
} = {}) {
  let hours = 0;
  const keeper = await openKeeper(store, clock ?? (() => Date.UTC(2026, 6, 1, hours)));
  const { challenge = toyChallenge } = settings;
  const work = { challenges: [challenge] };
  const subnet = { name: "toy", netuid: 7 };

  const toy = {
    keeper,
    store,
    state: keeper.state,
    wait: (more) => (hours += more),
    async adopt({ validators: names = validators, ...changes } = {}) {
      const owner = key("owner");
      const addresses = names.map((name) => key(name).address);
      const all = {
        subnet,
        owner: owner.address,
        validators: addresses,
        challenge,
        ...settings,
        ...changes,
      };
      return adoptPolicy(keeper, owner, await draftPolicy(all));
    },
    async enter(name, skill, { miner = name, code = program(name), extra = [] } = {}) {
      const files = [
        file("main.js", code),
        file("skill", JSON.stringify([skill].flat())),
        ...extra.map((path) => file(path, name)),
      ];
      return admit(keeper, await signTicket(key(miner), { subnet, name, files }), files);
    },
    round: (here = validators, options = {}) =>
      runRound(keeper, { ...work, chain: practiceChain(), validators: here.map(key), ...options }),
    async share(name, options = {}) {
      const share = await runShare(keeper.state, {
        ...work,
        validator: key(name),
        shelf: store.private,
        ...options,
      });
      return share.bundle;
    },
    import: (...bundles) => importBundles(keeper, bundles, work),
    amend: (amendment, by = "owner") => amend(keeper, key(by), { reason: "Appeal.", ...amendment }),
    duties: () => openDuties(keeper.state),
    async audit(inputs = {}) {
      const ledger = await store.readLedger();
      return (
        await auditLedger({ ...work, ledger, readObject: objectsOn(store.public), ...inputs })
      ).report;
    },
    /** One field of each submission's summary, by the submission's name. */
    each: (field) =>
      Object.fromEntries(
        summariseLedger(keeper.state).submissions.map((it) => [it.name, it[field]]),
      ),
    /** Screens what has been entered, and stops once the final stage is assigned. */
    async toFinalStage() {
      await toy.round([]);
      for (const name of validators) {
        const { scores, ...bundle } = await toy.share(name);
        await toy.import({
          ...bundle,
          scores: scores.filter(({ claim }) => claim.stage === "screen"),
        });
      }
      return toy.round([]);
    },
  };
  if (keeper.state.length === 0) await toy.adopt();
  return toy;
}

/** A bundle in which `signer` has changed each claim and signed it again. */
export async function resigned(bundle, signer, change) {
  const scores = bundle.scores.map(async (score) => {
    const claim = { ...score.claim, ...change(score.claim) };
    return { ...score, claim, signature: await key(signer).sign(scoreMessage(claim)) };
  });
  return { ...bundle, scores: await Promise.all(scores) };
}
