import type { MemoryFamily } from "../../family.js";
import { claimMatter, drawFact, tellFact } from "../../world/facts.js";
import { inTurn, memoryFamily } from "../define.js";
import { multiSession } from "./across-sessions.js";
import { contradiction, knowledgeUpdate } from "./changes.js";
import { computedAnswer } from "./computed.js";
import { preference } from "./preferences.js";
import { assistantRecall, detailRecall } from "./recall.js";
import { temporalReasoning } from "./temporal.js";
import {
  untrueHypothetical,
  untrueNegated,
  untrueRetracted,
  untrueSomeoneElses,
} from "./untrue.js";

/** A family, and those of its scenes that are not about the user, whose matters are few. */
type Source = readonly [family: MemoryFamily, scenes: readonly number[]];

const SOURCES: readonly [Source, ...Source[]] = [
  [knowledgeUpdate, [0, 2, 3]],
  [detailRecall, [0, 1, 2, 3]],
  [untrueNegated, [0, 3]],
  [assistantRecall, [0]],
  [temporalReasoning, [0, 4, 5]],
  [untrueHypothetical, [0, 3]],
  [preference, [6, 7, 8, 9, 10, 11]],
  [computedAnswer, [0, 1, 2, 3]],
  [untrueSomeoneElses, [0, 3]],
  [multiSession, [0, 3, 5, 6]],
  [contradiction, [0, 1]],
  [untrueRetracted, [0, 3]],
];

/** Real scenes whose questions are thrown away, so that no turn of phrase marks out evidence. */
export const unaskedScenes = memoryFamily("unasked-scenes", [6, 24, 48], (scene) => {
  const [family, scenes] = inTurn(scene.index, SOURCES);
  family.generate({ ...scene, index: scene.random.pick(scenes) });
  return [];
});

/** Plain facts that no case asks about. Every third is the second user's. */
export const unaskedFacts = memoryFamily("unasked-facts", [18, 60, 120], (scene) => {
  const fact = drawFact(scene, claimMatter(scene));
  tellFact(scene, fact, { predicate: scene.random.int(0, 1), secondUser: scene.index % 3 === 2 });
  return [];
});
