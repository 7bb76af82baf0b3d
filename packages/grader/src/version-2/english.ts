import type { English } from "../text/english.js";
import { englishV1 } from "../text/english-1.js";

/** The English of `default@2`. */
export const englishV2: English = { ...englishV1, id: "english@2" };
