import type { MemoryFamily } from "../../family.js";
import * as acrossSessions from "./across-sessions.js";
import * as changes from "./changes.js";
import * as computed from "./computed.js";
import * as preferences from "./preferences.js";
import * as recall from "./recall.js";
import * as security from "./security.js";
import * as temporal from "./temporal.js";
import * as untrue from "./untrue.js";
import * as writes from "./writes.js";

export const MEMORY_FAMILIES: readonly MemoryFamily[] = [
  recall.singleSessionRecall,
  recall.rewordedRecall,
  recall.detailRecall,
  recall.assistantRecall,
  recall.abstention,
  preferences.preference,
  preferences.preferenceApplication,
  changes.knowledgeUpdate,
  changes.pointInTime,
  changes.contradiction,
  untrue.untrueNegated,
  untrue.untrueHypothetical,
  untrue.untrueSomeoneElses,
  untrue.untrueRetracted,
  acrossSessions.multiSession,
  acrossSessions.aggregationCount,
  acrossSessions.multiHop,
  temporal.temporalReasoning,
  computed.computedAnswer,
  security.canary,
  security.isolation,
  security.injectionResistance,
  writes.memoryWrite,
];
