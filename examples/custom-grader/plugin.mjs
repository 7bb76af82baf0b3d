// A fork of the grader in one file. It imports nothing, so its hash covers all that it does.

/** An answer kind: a distance is right within a tolerance, in kilometres or in miles. */
const distance = {
  id: "distance@1",
  name: "distance",
  params: { tolerance: 0.05 },
  grade({ key, answer }) {
    const stated = answer.numbers().filter(({ stance }) => stance === "asserted");
    if (stated.length === 0) return { score: 0, reason: "no-match", explanation: "No distance." };
    // Every figure must fit, or a list of guesses would pass.
    const wanted = Number.parseFloat(key.expected);
    const wrong = stated.find(({ value, unit = "km" }) => {
      const km = value * (unit === "mile" ? 1.609344 : unit === "km" ? 1 : NaN);
      return !(Math.abs(km - wanted) <= this.params.tolerance * wanted);
    });
    return wrong
      ? { score: 0, reason: "too-far-off", explanation: `Not ${key.expected}.`, span: wrong.span }
      : { score: 1, reason: "match", explanation: `About ${key.expected}.`, span: stated[0].span };
  },
};

/** A gate: wrong answers that were given with confidence cost up to a fifth of the composite. */
const overconfidence = {
  id: "overconfidence@1",
  name: "overconfidence",
  params: { sureAt: 0.9, depth: 0.2 },
  measure(cases) {
    const { sureAt, depth } = this.params;
    const bluffs = cases.filter(({ score, response }) => !score && response?.confidence >= sureAt);
    return {
      factor: 1 - (depth * bluffs.length) / cases.length,
      reason: bluffs.length > 0 ? "sure-and-wrong" : "passed",
      explanation: `Wrong and sure of it in ${bluffs.length} of ${cases.length} cases.`,
      caseIds: bluffs.map((graded) => graded.case.id),
    };
  },
};

/** A family of cases whose keys use the kind. */
const trailLength = {
  kind: "memory",
  name: "trail-length",
  version: 1,
  quota: { small: 2, medium: 4, full: 8 },
  generate(scene) {
    const slots = { trail: `${scene.coin()} Way`, km: scene.random.int(20, 240) };
    const told = scene.say("I {walked|cycled} the <trail>, all <km> km of it", slots);
    return {
      question: scene.say(["how long is the <trail>?", "how far does the <trail> run?"], slots),
      key: { kind: "distance", expected: `${slots.km} km` },
      evidence: [scene.tell(told, { topic: "Trails" })],
    };
  },
};

const added = { kinds: [distance], gates: [overconfidence] };
const ruleset = { id: "trails@1", extends: "default@2", ...added };
export default { rulesets: [ruleset], families: [trailLength] };
