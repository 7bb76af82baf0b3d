export { adoptPolicy, amend, draftPolicy, type PolicyDraft, type PolicySettings } from "./amend.js";
export type { AssetSettings, DraftAsset } from "./assets.js";
export { type Chain, exportedChain, practiceChain } from "./chain.js";
export type { Challenge, RunJob } from "./challenges/challenge.js";
export type { FrozenModel, Upstream } from "./challenges/frozen-model.js";
export { publishedWordingWarning } from "./challenges/harness-cases.js";
export { harnessChallenge, type HarnessChallengeOptions } from "./challenges/harness.js";
export { patchChallenge, type PatchChallengeOptions } from "./challenges/patch.js";
export { followLedger, type FollowOptions, type LedgerFollower } from "./follow/follow.js";
export { openLedgerFolder } from "./follow/open-folder.js";
export { importBundles, type ImportedScore } from "./import-scores.js";
export { admit, type AdmitOptions, checkTicketFits, type Entering, signTicket } from "./intake.js";
export { type Clock, type Keeper, openKeeper } from "./keeper.js";
export { newKeyFile, signerFromKeyFile, unlockKeyFile } from "./key-file.js";
export { type RoundOptions, type RoundOutcome, runRound } from "./run-round.js";
export { runShare, type Share, type ShareOptions } from "./run-share.js";
export { type KeySigner, type Signer, signerFromSeed } from "./signer.js";
export { folderShelf } from "./store/disk.js";
export {
  checkOutside,
  type FolderStore,
  type FolderStoreOptions,
  openFolderStore,
} from "./store/folder-store.js";
export { memoryStore } from "./store/memory-store.js";
export {
  hasSource,
  putSource,
  readSource,
  sourceFormat,
  type StoredSource,
} from "./store/sources.js";
export { objectsOn, type ResumedLedger, type Shelf, type Store } from "./store/store.js";
export { lockFolder } from "./store/writer-lock.js";
export type { RoundEvent, WorkOptions } from "./workbench.js";
export { revealAsset } from "./reveal.js";
export { filesOfAsset, folderAsset } from "./store/sources.js";
