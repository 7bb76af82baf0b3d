import type { MemoryDraft, Scene } from "../../family.js";
import {
  ask,
  claimMatter,
  drawFact,
  QUESTIONS,
  tellFact,
  tellNearMiss,
} from "../../world/facts.js";
import { inTurn, memoryFamily } from "../define.js";

function recall(scene: Scene, self: boolean, predicates: readonly number[]): MemoryDraft {
  const fact = drawFact(scene, claimMatter(scene, { self }));
  const evidence = [tellFact(scene, fact)];
  const decoys = [tellNearMiss(scene, fact, [fact])];
  return {
    question: predicates.map((predicate) => ask(scene, fact, QUESTIONS, { predicate })),
    key: { kind: "value", expected: fact.value, decoys },
    evidence,
  };
}

/** A fact that was stated once. Every third question shares no verb with it. */
export const singleSessionRecall = memoryFamily("single-session-recall", [2, 6, 18], (scene) =>
  recall(scene, scene.index % 8 === 1, [inTurn(scene.index, [0, 0, 1])]),
);

/** The same, asked twice in different words, for the consistency gate. */
export const rewordedRecall = memoryFamily("reworded-recall", [1, 3, 8], (scene) =>
  recall(scene, false, [0, inTurn(scene.index, [0, 1])]),
);
