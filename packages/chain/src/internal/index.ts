export { unsignedCall } from "../calls/extrinsic.js";
export { runtimeOf } from "../node/runtime.js";
export { warningsOf } from "../subnet/hyperparameters.js";
export { sentWeightsSchema } from "../weights/reveal.js";
export { type EpochSchedule, revealBlockOf } from "../weights/reveal-time.js";
export { commitPlaintext, timelockEncrypt } from "../weights/timelock.js";
