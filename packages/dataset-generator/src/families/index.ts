import type { Family } from "../family.js";
import { filler } from "./memory/filler.js";
import { rewordedRecall, singleSessionRecall } from "./memory/recall.js";
import { canary } from "./memory/security.js";
import { imageCreate, webResultUsage } from "./tool/web.js";

/** In the order in which they claim people and things, which is part of each version. */
export const BUILT_IN_FAMILIES: readonly Family[] = [
  singleSessionRecall,
  rewordedRecall,
  canary,
  webResultUsage,
  imageCreate,
  filler,
];
