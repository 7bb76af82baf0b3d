export { type LabelledAnswer, parseLabelledAnswers } from "./convert/labelled-answers.js";
export { convertDittoMemoryCase } from "./convert/memory-case.js";
export { convertDittoResponse } from "./convert/response.js";
export { convertDittoRun } from "./convert/run.js";
export {
  dittoFileKind,
  type DittoFileKind,
  parseDittoArtifact,
  parseDittoTranscript,
} from "./files/parse.js";
export { type DittoRun, readDittoRun } from "./files/run.js";
export type {
  DittoArtifact,
  DittoCall,
  DittoCaseRecord,
  DittoExpectedTool,
  DittoMemoryCase,
  DittoResponse,
  DittoToolCase,
  DittoToolProvenance,
  DittoTranscript,
} from "./files/types.js";
export { type DittoLedger, isDittoLedger, parseDittoLedger } from "./ledger-entries.js";
export {
  checkDittoQuorum,
  type DittoQuorumCheck,
  type DittoQuorumRow,
  type DittoScoreProof,
} from "./signed/quorum.js";
export { type DittoScore, dittoScoreMessage, verifyDittoScore } from "./signed/score-message.js";
