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
export { blockSeed, type BlockSeedInput, commonSeed, type CommonSeedInput } from "./seeds.js";
export { GENERATOR_VERSIONS, LATEST_GENERATOR_VERSION } from "./versions.js";
