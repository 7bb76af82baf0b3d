import { listOf, withArticle, words } from "../../engine/english.js";
import type { Scene } from "../../family.js";
import {
  ask,
  claimMatter,
  drawFact,
  QUESTIONS,
  tellFact,
  tellNearMiss,
} from "../../world/facts.js";
import { claimFor, claimOf, claimOwner, type Owner, sayOf } from "../../world/people.js";
import { BAKES, BIRDS, COUNTRIES, HERBS } from "../../world/values.js";
import { at, inTurn, memoryFamily } from "../define.js";

/** Things that a person does one after another, over many sessions. */
interface Series {
  readonly topic: string;
  readonly plural: string;
  /** Both the past tense and the participle. */
  readonly done: string;
  readonly values: readonly string[];
  readonly countable?: boolean;
}

const SERIES: readonly [Series, ...Series[]] = [
  { topic: "Travel", plural: "countries", done: "visited", values: COUNTRIES },
  { topic: "Gardening", plural: "herbs", done: "planted", values: HERBS },
  { topic: "Birds", plural: "birds", done: "spotted", values: BIRDS, countable: true },
  { topic: "Baking", plural: "treats", done: "baked", values: BAKES },
];
const EPISODES = [
  "<who> <done> <it> {last week|a few days ago}",
  "<who> <have> just <done> <it>{, at long last|}",
  "I nearly forgot to say that <who> <done> <it> {recently|this month}",
  "{not long ago|the other week} <who> <done> <it> and was thrilled",
  "<who> <done> <it> for the first time{ ever|}",
  "there are photos to prove that <who> <done> <it>",
];
const LIST_QUESTIONS = [
  "which <plural> <have> <who> <done>, going by all I've told you?",
  "list all the <plural> that <who> <have> <done>.",
  "what <plural> did I say <who> had <done>? I'd like every one.",
  "across our chats, what's the full set of <plural> <who> <have> <done>?",
];
const COUNT_QUESTIONS = [
  "how many different <plural> <have> <who> <done>?",
  "count up the <plural> that <who> <have> <done>. How many is that?",
  "what's the total number of <plural> I've said <who> <done>?",
  "from everything I've mentioned, how many <plural> <have> <who> <done> in all?",
];

/** A list or a count of things that were told one at a time. */
export const multiSession = memoryFamily("multi-session", [1, 4, 9], (scene) => {
  const series = inTurn(scene.index, SERIES);
  const { plural, done, topic } = series;
  const counting = scene.index % 3 === 2;
  const { owner } = claimFor(scene, [plural], String, scene.index === 1);
  const length = counting ? scene.random.int(3, 7) : inTurn(scene.index, [3, 4]);
  const [decoy = "", ...values] = scene.random.sample(series.values, length + 1);

  function episode(who: Owner, value: string, day = at(scene.days(1), 0)): string {
    const it = series.countable ? withArticle(value) : value;
    return scene.tell(sayOf(scene, who, EPISODES, { done, it }), { topic, value, day });
  }
  episode(claimOwner(scene, plural), decoy);
  const items = values.map((value) => ({ value }));
  return {
    question: sayOf(scene, owner, counting ? COUNT_QUESTIONS : LIST_QUESTIONS, { plural, done }),
    key: counting
      ? { kind: "number", expected: String(length) }
      : { kind: "list", expected: listOf(values), items, decoys: [decoy] },
    evidence: scene.days(length).map((day, step) => episode(owner, at(values, step), day)),
  };
});

const NUISANCES = words(`
  dripping tap, squeaky stair, rattling boiler, jammed letterbox, flickering porch light, wobbly banister,
  noisy extractor fan, sticking back door, blocked gutter, buzzing freezer, loose floorboard,
  cracked shower tray, damp cellar, faulty smoke alarm`);
const GRUMBLES = [
  "the <thing> is {driving me up the wall|getting on my nerves}",
  "I really must get someone to look at that <thing>",
  "I had a go at the <thing> and made it {worse|no better}",
  "don't get me started on the <thing>",
  "I got a quote for the <thing> and nearly fainted",
  "a visitor remarked on the <thing>, which was {embarrassing|mortifying}",
  "I lay awake thinking about the <thing>",
  "nobody has turned up about the <thing>{ yet|}",
  "I've learned to live with the <thing>, {almost|more or less}",
  "the <thing> is back at the top of my list",
  "I watched a video on fixing <a thing> and I'm none the wiser",
  "the part I ordered for the <thing> was the wrong size",
  "I thought the <thing> had cured itself, but no such luck",
  "the handyman cancelled, so the <thing> lives another day",
  "I swear the <thing> is getting worse",
  "I lost half a morning to the <thing>",
  "if I ignore the <thing> long enough, maybe it'll go away",
  "I've been told the <thing> is an easy job, which I doubt",
];
const MENTION_QUESTIONS = [
  "before now, how many times have I {brought up|mentioned} the <thing>?",
  "in how many earlier conversations did the <thing> come up?",
  "I feel I go on about the <thing>. On how many past occasions have I raised it?",
  "not counting this message, how often have I talked about the <thing>? Give me the number.",
];

function grumble(scene: Scene, thing: string, times: number): string[] {
  return scene
    .days(times)
    .map((day) => scene.tell(scene.say(GRUMBLES, { thing }), { day, topic: "Repairs" }));
}

/** How often a topic came up, beside another that came up in the same words. */
export const aggregationCount = memoryFamily("aggregation-count", [0, 2, 4], (scene) => {
  const thing = scene.fresh(NUISANCES);
  const times = scene.random.int(3, 9);
  grumble(scene, scene.fresh(NUISANCES), 2);
  return {
    question: scene.say(MENTION_QUESTIONS, { thing }),
    key: { kind: "number", expected: String(times) },
    evidence: grumble(scene, thing, times),
  };
});

const ROLES = words(`
  landlord, accountant, mentor, lodger, business partner, driving instructor, upstairs neighbour,
  solicitor, running partner, career coach, babysitter, plumber, architect, physio`);
const INTRODUCTIONS = [
  "<who> is my <role>{, in case I never said|}",
  "I have <a role> now, and it's none other than <who>",
  "when I talk about my <role>, I mean <who>",
  "<who> has been my <role> for {a while|some time}",
];

/** A fact about "my landlord", where one pair says who that is and another gives the fact. */
export const multiHop = memoryFamily("multi-hop", [0, 2, 6], (scene) => {
  let matter = claimMatter(scene);
  while (!claimOf(scene, matter.owner, "role")) matter = claimMatter(scene);
  const fact = drawFact(scene, matter);
  const role = scene.fresh(ROLES);
  const introduction = sayOf(scene, fact.owner, INTRODUCTIONS, { role });
  return {
    question: ask(scene, fact, QUESTIONS, { name: `my ${role}` }),
    key: { kind: "value", expected: fact.value, decoys: [tellNearMiss(scene, fact, [fact])] },
    evidence: [tellFact(scene, fact), scene.tell(introduction, { topic: "Who is who" })],
  };
});
