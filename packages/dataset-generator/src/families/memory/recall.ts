import { words } from "../../engine/english.js";
import type { MemoryDraft, Scene } from "../../family.js";
import { detailCase, OUTING, PRICE, TALLY, YEARLY_DATE } from "../../world/details.js";
import {
  ask,
  claimMatter,
  drawFact,
  QUESTIONS,
  tellFact,
  tellNearMiss,
} from "../../world/facts.js";
import { claimFor, claimOwner, type Owner, sayOf } from "../../world/people.js";
import { inTurn, memoryFamily } from "../define.js";

/** Tells a fact and a near miss, and asks for the fact with one of the version's predicates. */
export function recallCase(
  scene: Scene,
  { self = false, predicate = 0 } = {},
): MemoryDraft & { readonly question: string } {
  const fact = drawFact(scene, claimMatter(scene, { self }));
  return {
    question: ask(scene, fact, QUESTIONS, { predicate }),
    key: { kind: "value", expected: fact.value, decoys: [tellNearMiss(scene, fact, [fact])] },
    evidence: [tellFact(scene, fact)],
  };
}

/** A fact that was stated once. Every third question shares no verb with it. */
export const singleSessionRecall = memoryFamily("single-session-recall", [3, 7, 18], (scene) =>
  recallCase(scene, { self: scene.index % 6 === 1, predicate: inTurn(scene.index, [0, 0, 1]) }),
);

/** The same, asked twice in different words, for the consistency gate. */
export const rewordedRecall = memoryFamily("reworded-recall", [2, 4, 8], (scene) => {
  const fact = drawFact(scene, claimMatter(scene));
  const predicates = [0, inTurn(scene.index, [0, 1])];
  return {
    question: predicates.map((predicate) => ask(scene, fact, QUESTIONS, { predicate })),
    key: { kind: "value", expected: fact.value, decoys: [tellNearMiss(scene, fact, [fact])] },
    evidence: [tellFact(scene, fact)],
  };
});

/** A price, a number, a date or an activity that was stated once. */
export const detailRecall = memoryFamily("detail-recall", [2, 4, 12], (scene) => {
  const detail = inTurn(scene.index, [PRICE, TALLY, YEARLY_DATE, OUTING]);
  return detailCase(scene, detail, scene.index >= 8);
});

const VENUES = words(`
  restaurant, hotel, wine bar, campsite, gallery, guesthouse, tea room, walking tour, spa, bistro`);
const REQUESTS = [
  "can you {recommend|suggest} <a thing> for <whose> visit?",
  "<who> is coming to stay and I need <a thing>. {Any suggestions|What do you reckon}?",
  "I'm after <a thing> that <who> would enjoy. Name one, would you?",
  "pick <a thing> for me to book for <whom>, I can't decide.",
];
const SUGGESTIONS = [
  "I'd try <value>, which {people speak well of|rarely disappoints}",
  "<value> would be my pick, {though book ahead|and it's fairly priced}",
  "have a look at <value>. It's {relaxed|friendly} and easy to reach",
  "you can't go far wrong with <value>{ for that|}",
];
const SUGGESTION_QUESTIONS = [
  "which <thing> did you {recommend|suggest} for <whom>?",
  "you once gave me the name of <a thing> for <whom>. What was it?",
  "what was that <thing> you came up with for <whose> visit?",
  "when I asked about <a thing> for <whom>, which one did you {pick|name}?",
];

/** A name that only the assistant ever said. */
export const assistantRecall = memoryFamily("assistant-recall", [1, 4, 10], (scene) => {
  const { owner, thing } = claimFor(scene, VENUES, String);
  const suggest = (guest: Owner, value: string): string =>
    scene.tell(sayOf(scene, guest, REQUESTS, { thing }), {
      reply: scene.say(SUGGESTIONS, { value }),
      topic: "Recommendations",
      value,
    });
  const expected = scene.coin();
  const decoy = scene.coin();
  suggest(claimOwner(scene, thing), decoy);
  return {
    question: sayOf(scene, owner, SUGGESTION_QUESTIONS, { thing }),
    key: { kind: "value", expected, decoys: [decoy] },
    evidence: [suggest(owner, expected)],
  };
});

/** A question that was never answered, though it was for somebody else, or in another's memory. */
export const abstention = memoryFamily("abstention", [1, 3, 7], (scene) => {
  const matter = claimMatter(scene, { self: scene.index === 1 });
  const key = { kind: "decline", expected: "That was never mentioned." };
  const question = ask(scene, matter);
  if (scene.index % 3 !== 2) {
    return { question, key: { ...key, decoys: [tellNearMiss(scene, matter, [])] }, evidence: [] };
  }
  const fact = drawFact(scene, matter);
  tellFact(scene, fact, { secondUser: true });
  return { question, key: { ...key, foreign: [fact.value] }, evidence: [] };
});
