export type { SubtensorNode } from "@tallyproof/chain";
export type { FileFormat, SourceFile } from "@tallyproof/core";
export type {
  Amendment,
  LedgerRecord,
  LedgerState,
  Policy,
  Remark,
  Subnet,
} from "@tallyproof/ledger";
export type {
  Clock,
  FolderStoreOptions,
  FollowOptions,
  Keeper,
  KeySigner,
  PolicyDraft,
  ShareOptions,
  Signer,
  WorkOptions,
} from "@tallyproof/validator";
export type { FeeCheck, Upload } from "./keeper/fee.js";
export { serveLedger, type ServeOptions } from "./keeper/serve.js";

export { awaitOutcome, type SubmitOptions, submitSource } from "./miner/submit.js";
export { sendAmendment } from "./owner.js";
export type { SubmissionOutcome } from "./protocol/answers.js";
export type { ClientOptions } from "./protocol/client.js";
export { checkReceipt, type Receipt, receiptFormat } from "./protocol/receipt.js";
export { KeeperRefusal } from "./protocol/refusal.js";
export type { LogEntry } from "./running/monitor.js";
export type { RunningService, ServiceOptions } from "./running/service.js";
export { runValidator, type ValidateOptions } from "./validator/validate.js";
