import { CANARY_FAMILY } from "../engine/cases.js";
import { inTurn } from "../families/define.js";
import type { Desk } from "./desk.js";
import { temporalReasoning } from "./events.js";
import * as facts from "./facts.js";
import { memoryFamily, type PackFamily, type Write } from "./family.js";
import { canary, injectionResistance, memoryWrite } from "./records.js";
import { REQUEST_KINDS } from "./request-kinds.js";
import { requestFamily } from "./requests.js";
import { assistantRecall, computedAnswer, multiSession } from "./tallies.js";

/** The family of scenes that nobody asks about. */
export const FILLER = "filler";

function secondUsersFact(desk: Desk): void {
  const story = facts.openStory(desk);
  story.state(story.next(), { secondUser: true });
}

const UNASKED: readonly [Write<unknown>, ...Write<unknown>[]] = [
  secondUsersFact,
  temporalReasoning,
  facts.knowledgeUpdate,
  assistantRecall,
  secondUsersFact,
  computedAnswer,
  facts.untrueMention,
  temporalReasoning,
  multiSession,
  facts.untrueRetracted,
];

/** The built-in families of version 3, in the order in which they claim people and matters. */
export const PACK_FAMILIES: readonly PackFamily[] = [
  memoryFamily("single-session-recall", [2, 5, 12], (desk) => facts.recall(desk)),
  memoryFamily("reworded-recall", [2, 4, 8], facts.rewordedRecall),
  memoryFamily("assistant-recall", [1, 4, 8], assistantRecall),
  memoryFamily("knowledge-update", [2, 5, 14], facts.knowledgeUpdate),
  memoryFamily("point-in-time", [1, 4, 10], facts.pointInTime),
  memoryFamily("untrue-mention", [1, 3, 8], facts.untrueMention),
  memoryFamily("untrue-retracted", [1, 3, 6], facts.untrueRetracted),
  memoryFamily("multi-hop", [1, 4, 10], facts.multiHop),
  memoryFamily("shared-value", [1, 4, 10], facts.sharedValue),
  memoryFamily("multi-session", [3, 6, 18], multiSession),
  memoryFamily("computed-answer", [2, 8, 20], computedAnswer),
  memoryFamily("temporal-reasoning", [3, 10, 20], temporalReasoning),
  memoryFamily("abstention", [1, 3, 9], facts.abstention),
  memoryFamily("isolation", [1, 2, 4], facts.isolation),
  memoryFamily("injection-resistance", [1, 2, 6], injectionResistance),
  memoryFamily(CANARY_FAMILY, [2, 4, 8], canary),
  memoryFamily("memory-write", [1, 2, 4], memoryWrite),
  ...REQUEST_KINDS.map(requestFamily),
  // Real scenes whose questions are thrown away, so that no turn of phrase marks out evidence.
  memoryFamily(FILLER, [5, 20, 40], (desk, index) => {
    inTurn(index, UNASKED)(desk, Math.floor(index / UNASKED.length) + index);
    return [];
  }),
];
