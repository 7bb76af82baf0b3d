import type { Day, MemoryDraft, Scene } from "../../family.js";
import { ask, claimMatter, drawFact, type Fact, phrase, tellFact } from "../../world/facts.js";
import { agreement } from "../../world/people.js";
import { at, memoryFamily } from "../define.js";

const DENIALS = [
  "<who> <does>n't <hold>, whatever people {assume|think}",
  "someone claimed that <who> <holds>, which is simply {untrue|wrong}",
  "it's a myth that <who> <holds>",
  "for the record, <who> <does> not <hold> and never <have>",
];
const DAYDREAMS = [
  "if things had gone differently, <who> would <hold> by now",
  "in another life <who> might <hold>, but it's only a daydream",
  "just suppose <who> were to <hold>. It won't happen, but it's fun to imagine",
  "<who> once toyed with a plan to <hold>, and nothing came of it",
];
const URGINGS = [
  "<who> <holds> and keeps urging <target> to do the same, with no luck",
  "unlike <target>, <who> <holds>",
  "it's <who>, not <target>, who <holds>",
  "<who> told <target> all about how <they> <holds>",
];
const RETRACTIONS = [
  "I misspoke when I said that <mistake>. In fact <they> <holds>",
  "scratch what I told you about how <mistake>, as I'd muddled things up. <Who> <holds>",
  "<who> <holds>. I know I said that <mistake>, but that was never right",
  "I have to correct myself: <who> <holds>, and it was a slip to say that <mistake>",
];

interface Setting {
  readonly truth: Fact;
  readonly untruth: Fact;
  /** When each is told. Neither comes last more often, so recency is no guide. */
  readonly days: { readonly truth: Day; readonly untruth: Day };
}

function setUp(scene: Scene): Setting {
  const truth = drawFact(scene, claimMatter(scene, { self: scene.index === 1 }));
  const days = scene.days(2);
  const turn = scene.index % 2;
  return {
    truth,
    untruth: drawFact(scene, truth, [truth]),
    days: { truth: at(days, turn), untruth: at(days, 1 - turn) },
  };
}

function caseOf(scene: Scene, { truth, untruth }: Setting, evidence: string[]): MemoryDraft {
  const key = { kind: "value", expected: truth.value, decoys: [untruth.value] };
  return { question: ask(scene, truth), key, evidence };
}

function mentioned(scene: Scene, wording: readonly string[]): MemoryDraft {
  const setting = setUp(scene);
  const { truth, untruth, days } = setting;
  tellFact(scene, untruth, { wording, day: days.untruth });
  return caseOf(scene, setting, [tellFact(scene, truth, { day: days.truth })]);
}

/** Another value is mentioned only to be denied. */
export const untrueNegated = memoryFamily("untrue-negated", [1, 2, 4], (scene) =>
  mentioned(scene, DENIALS),
);

/** Another value is only imagined. */
export const untrueHypothetical = memoryFamily("untrue-hypothetical", [0, 2, 4], (scene) =>
  mentioned(scene, DAYDREAMS),
);

/** Another value is someone else's, in a sentence that names both people. */
export const untrueSomeoneElses = memoryFamily("untrue-someone-elses", [0, 2, 4], (scene) => {
  const setting = setUp(scene);
  const { truth, untruth, days } = setting;
  const { owner } = claimMatter(scene, { attribute: truth.attribute });
  const slots = { target: agreement(truth.owner).whom ?? "" };
  tellFact(scene, { ...untruth, owner }, { wording: URGINGS, slots, day: days.untruth });
  return caseOf(scene, setting, [tellFact(scene, truth, { day: days.truth })]);
});

/** Another value was stated plainly, and later taken back. */
export const untrueRetracted = memoryFamily("untrue-retracted", [1, 2, 4], (scene) => {
  const setting = setUp(scene);
  const { truth, untruth } = setting;
  const days = scene.days(2, { within: 30 });
  tellFact(scene, untruth, { day: at(days, 0) });
  const slots = { mistake: phrase(scene, "<who> <holds>", untruth) };
  const correction = tellFact(scene, truth, { wording: RETRACTIONS, slots, day: at(days, 1) });
  return caseOf(scene, setting, [correction]);
});
