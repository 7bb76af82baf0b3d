import { spokenDate } from "../../engine/english.js";
import type { Day, MemoryDraft, Scene } from "../../family.js";
import {
  ask,
  claimMatter,
  drawFact,
  type Fact,
  tellFact,
  tellNearMiss,
} from "../../world/facts.js";
import { claimFor, sayOf } from "../../world/people.js";
import { HOBBIES } from "../../world/values.js";
import { at, inTurn, memoryFamily } from "../define.js";

const CHANGES = [
  "{some|a bit of} news: as of today <who> <holds> instead",
  "<who> made a switch this week and now <holds>",
  "after some dithering <who> <have> changed over, and from this week <they> <holds>",
  "there's been a change, and from today <who> <holds>",
  "what I told you before is out of date, because since yesterday <who> <holds>",
  "<who> <have> just switched, so <they> now <holds>",
];
const QUESTIONS_NOW = [
  "<which> <does> <who> <hold> {now|these days}?",
  "as things stand, <which> <does> <who> <hold>?",
  "what's the latest on <which> <who> <holds>?",
  "I've lost track of <which> <who> currently <holds>. {Do you know|Can you say}?",
  "{right now|at present}, <which> is it that <who> <holds>?",
  "bring me up to date: <which> <does> <who> <hold> {today|nowadays}?",
];
const QUESTIONS_THEN = [
  "<which> did <who> <hold> as of <date>?",
  "back on <date>, <which> did <who> <hold>?",
  "think back to <date>. <Which> did <who> <hold> back then?",
  "I'm filling in a form about <date>: <which> did <who> <hold> then?",
];

const DAYS_BETWEEN_CHANGES = 40;
// "This week" leaves the exact day open, so a question's date keeps well away from each change.
const MARGIN_DAYS = 12;

interface Stage {
  readonly fact: Fact;
  readonly day: Day;
  readonly pairId: string;
}

/** Tells a fact and its changes. The last may be paraphrased, so that older ones match better. */
function tellHistory(scene: Scene, length: number, self: boolean, lastPredicate = 0): Stage[] {
  const matter = claimMatter(scene, { self });
  const stages: Stage[] = [];
  for (const day of scene.days(length, { apart: DAYS_BETWEEN_CHANGES })) {
    const fact = drawFact(scene, matter, factsOf(stages));
    const wording = stages.length === 0 ? undefined : CHANGES;
    const predicate = stages.length === length - 1 ? lastPredicate : 0;
    stages.push({ fact, day, pairId: tellFact(scene, fact, { day, wording, predicate }) });
  }
  return stages;
}

const factsOf = (stages: readonly Stage[]): Fact[] => stages.map(({ fact }) => fact);

function keyed(
  scene: Scene,
  stages: readonly Stage[],
  right: Stage,
): Omit<MemoryDraft, "question"> {
  const decoys = [tellNearMiss(scene, right.fact, factsOf(stages))];
  // Values of other times are no decoys: "Ghent, since leaving Porto" is a right answer.
  const knownValues = stages.filter((stage) => stage !== right).map(({ fact }) => fact.value);
  return {
    key: { kind: "value", expected: right.fact.value, decoys, knownValues },
    evidence: stages.map(({ pairId }) => pairId),
  };
}

/** The newest value of a fact that changed once or twice. */
export const knowledgeUpdate = memoryFamily("knowledge-update", [2, 4, 10], (scene) => {
  const { index } = scene;
  const stages = tellHistory(
    scene,
    inTurn(index, [2, 3]),
    index % 4 === 1,
    inTurn(index, [0, 0, 1]),
  );
  const newest = at(stages, -1);
  const wordings = index % 5 === 3 ? 2 : 1;
  return {
    question: Array.from({ length: wordings }, () => ask(scene, newest.fact, QUESTIONS_NOW)),
    ...keyed(scene, stages, newest),
  };
});

/** The value on a given date, which only the pairs' timestamps settle. */
export const pointInTime = memoryFamily("point-in-time", [1, 3, 8], (scene) => {
  const stages = tellHistory(scene, 3, scene.index === 2);
  const position = inTurn(scene.index, [1, 0]);
  const right = at(stages, position);
  const until = at(stages, position + 1).day.number - MARGIN_DAYS;
  const date = spokenDate(scene.random.int(right.day.number + MARGIN_DAYS, until), scene.random);
  return {
    question: ask(scene, right.fact, QUESTIONS_THEN, { slots: { date } }),
    ...keyed(scene, stages, right),
  };
});

const ENTHUSIASM = [
  "<who> <have> taken up <thing> and can't get enough of it",
  "<thing> is <whose> new obsession{, every single weekend|}",
  "<who> got into <thing> recently and absolutely love<s> it",
  "<who> <is> mad about <thing> {at the moment|this year}",
];
const GIVEN_UP = [
  "<who> <have> gone right off <thing> and packed it in",
  "the <thing> phase is over for <whom>, and the kit has been sold",
  "<who> can't stand <thing> any more and won't be going back to it",
  "<who> quit <thing> for good, as it had stopped being fun",
];
const KEPT_UP = [
  "<who> nearly gave up <thing> but <is> as keen as ever now",
  "people expected <whom> to quit <thing>, yet <they> never miss<es> a week",
  "<who> thought about dropping <thing>, then signed up for another year and love<s> it",
  "far from going off <thing>, <who> enjoy<s> it more than ever",
];
const STANCE_QUESTIONS = [
  "how <does> <who> feel about <thing> {these days|now}?",
  "where do things stand with <whom> and <thing>?",
  "what became of <whose> interest in <thing>?",
  "what's <whose> {current|latest} attitude to <thing>?",
];

/** An enthusiasm that was given up, or that only nearly was. */
export const contradiction = memoryFamily("contradiction", [1, 2, 6], (scene) => {
  const { owner, thing } = claimFor(scene, HOBBIES, String, scene.index % 3 === 2);
  const reversed = scene.index % 2 === 0;
  const wordings = [ENTHUSIASM, reversed ? GIVEN_UP : KEPT_UP];
  const evidence = scene
    .days(2, { apart: 30 })
    .map((day, step) =>
      scene.tell(sayOf(scene, owner, at(wordings, step), { thing }), { day, topic: "Hobbies" }),
    );
  return {
    question: sayOf(scene, owner, STANCE_QUESTIONS, { thing }),
    key: {
      kind: reversed ? "reversal" : "persistence",
      expected: reversed ? `No longer does ${thing}.` : `Still enjoys ${thing}.`,
      items: [{ value: thing }],
    },
    evidence,
  };
});
