export type { Ruleset, RulesetChanges } from "@tallyproof/composite";
export type { FileFormat, Json, JsonObject, SourceFile } from "@tallyproof/core";
export type { CustomTool, Family, WordingPack } from "@tallyproof/dataset-generator";
export type { Gateway, GatewayOptions } from "@tallyproof/gateway";
export type { IncentiveConfig } from "@tallyproof/incentive";
export type {
  Amendment,
  Assets,
  Block,
  Bundle,
  ChainFile,
  ChainSnapshot,
  ChallengeRules,
  Duty,
  FolderAudit,
  FolderAuditInputs,
  HarnessExtensions,
  Holds,
  LedgerFolder,
  LedgerRecord,
  LedgerState,
  ObjectReader,
  OnChainPolicy,
  PinnedAsset,
  Policy,
  PolicyStage,
  RecordBody,
  RecordedSubmission,
  ReplayOptions,
  RulesAtHand,
  RunSpec,
  StartOptions,
  SubmissionClaim,
  Subnet,
  Ticket,
} from "@tallyproof/ledger";
export type { LogPosition } from "@tallyproof/ledger/internal";
export type { PatchTask } from "@tallyproof/patch-tasks";
export type { BuildResult, Sandbox, SandboxImage } from "@tallyproof/sandbox";
export type { AlgorithmOptions, Background, Kit, OriginalityOptions } from "@tallyproof/similarity";
export { adoptPolicy, amend } from "./amend.js";
export type { AssetSettings, DraftAsset } from "./assets.js";
export { type Chain, exportedChain, practiceChain } from "./chain.js";
export type { Challenge, RunJob } from "./challenges/challenge.js";
export type { FrozenModel, Upstream } from "./challenges/frozen-model.js";

export { harnessChallenge, type HarnessChallengeOptions } from "./challenges/harness.js";
export { patchChallenge, type PatchChallengeOptions } from "./challenges/patch.js";
export { publishedWordingWarning } from "./challenges/published-wording.js";
export * from "./deprecated.js";
export { draftPolicy, type PolicyDraft, type PolicySettings } from "./draft-policy.js";
export { followLedger, type FollowOptions, type LedgerFollower } from "./follow/follow.js";
export { openLedgerFolder } from "./follow/open-folder.js";
export { importBundles, type ImportedScore } from "./import-scores.js";
export { admit, type AdmitOptions, type Entering, signTicket } from "./intake.js";
export { type Clock, type Keeper, openKeeper } from "./keeper.js";
export { newKeyFile, signerFromKeyFile, unlockKeyFile } from "./key-file.js";
export { revealAsset } from "./reveal.js";
export { type RoundOptions, type RoundOutcome, runRound } from "./run-round.js";
export { runShare, type Share, type ShareOptions } from "./run-share.js";
export { type KeySigner, type Signer, signerFromSeed } from "./signer.js";
export { folderShelf } from "./store/disk.js";
export {
  type FolderStore,
  type FolderStoreOptions,
  openFolderStore,
} from "./store/folder-store.js";
export { memoryStore } from "./store/memory-store.js";
export {
  filesOfAsset,
  folderAsset,
  putSource,
  readSource,
  sourceFormat,
  type StoredSource,
} from "./store/sources.js";
export { objectsOn, type ResumedLedger, type Shelf, type Store } from "./store/store.js";
export type { RoundEvent, WorkOptions } from "./workbench.js";
