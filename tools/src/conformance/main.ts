import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { messageOf } from "@tallyproof/core/internal";
import { type DataFolder, openDataFolder } from "../data-folder.js";
import { defaultDataFolder } from "../default-data.js";
import { loadFolder } from "../load-folder.js";
import type { Suite, SuiteResult } from "./suite.js";

const MISMATCHES_SHOWN = 5;

const { values: options } = parseArgs({
  options: {
    data: { type: "string", default: defaultDataFolder(import.meta.url) },
    json: { type: "boolean", default: false },
  },
});
if (!existsSync(options.data)) {
  console.error(`There is no folder ${options.data}. Pass the reference data with --data DIR.`);
  process.exit(2);
}

async function runSuite(suite: Suite, data: DataFolder, path: string): Promise<SuiteResult> {
  try {
    return await suite.run(data, path);
  } catch (error) {
    return { figures: { passed: 0, total: 0 }, mismatches: [messageOf(error)] };
  }
}

const data = openDataFolder(options.data);
const figuresByPath: Record<string, SuiteResult["figures"]> = {};
for (const suite of await loadFolder<Suite>(new URL("suites/", import.meta.url))) {
  for (const path of suite.paths(data).filter((candidate) => data.has(candidate))) {
    const { figures, mismatches = [] } = await runSuite(suite, data, path);
    figuresByPath[path] = figures;
    const shown = Object.entries(figures).map(([name, value]) => `${name} ${+value.toFixed(4)}`);
    if (!options.json) console.log(`${path.padEnd(42)}${shown.join(", ")}`);
    for (const mismatch of mismatches.slice(0, MISMATCHES_SHOWN)) {
      console.error(`${path}: ${mismatch}`);
      process.exitCode = 1;
    }
  }
}
if (options.json) console.log(JSON.stringify(figuresByPath, null, 2));
