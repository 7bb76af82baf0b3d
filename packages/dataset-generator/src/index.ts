export type {
  AnswerKey,
  CaseSelection,
  Dataset,
  FileFormat,
  Random,
  RunSize,
  ToolCall,
  ToolCase,
  ToolDefinition,
} from "@tallyproof/core";
export type {
  CustomTool,
  Day,
  DayOptions,
  Family,
  MemoryDraft,
  MemoryFamily,
  Person,
  Quota,
  Scene,
  Slots,
  TellOptions,
  ToolDraft,
  ToolFamily,
  Wording,
} from "./family.js";
export { generateDataset, type GenerateOptions } from "./generate.js";
export { mockToolResult, type ToolResult } from "./mock-results.js";
export { packFormat } from "./pack/format.js";
export { packGuide } from "./pack/guide.js";
export { packHash, publicPack } from "./pack/open.js";
export type {
  Exchanges,
  PackAttribute,
  PackExchange,
  PackRequests,
  PackSubject,
  Texts,
  WordingPack,
} from "./pack/pack.js";
export {
  type PackDraft,
  type PackMessage,
  writePack,
  type WritePackOptions,
} from "./pack/write.js";
export { type DatasetRecipe, type Ingredients, regenerateDataset } from "./regenerate.js";
export { blockSeed, type BlockSeedInput, commonSeed, type CommonSeedInput } from "./seeds.js";
export {
  DEFAULT_GENERATOR_VERSION,
  GENERATOR_VERSIONS,
  LATEST_GENERATOR_VERSION,
} from "./versions.js";
