import { parseArgs } from "node:util";
import { openDataFolder } from "../data-folder.js";
import { defaultDataFolder } from "../default-data.js";
import { loadFolder } from "../load-folder.js";
import { type Benchmark, time } from "./benchmark.js";

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: "string", default: defaultDataFolder(import.meta.url) },
    json: { type: "boolean", default: false },
  },
});

const benchmarks = await loadFolder<Benchmark>(new URL("cases/", import.meta.url));
const known = benchmarks.map(({ name }) => name);
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark ${unknown}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const data = openDataFolder(options.data);
const results: Record<string, Record<string, number>> = {};
for (const benchmark of benchmarks) {
  if (names.length > 0 && !names.includes(benchmark.name)) continue;
  const contest = benchmark.prepare(data);
  if (!contest) {
    console.error(`Skipped ${benchmark.name}: its input is not in ${options.data}.`);
    continue;
  }
  const timing = time(contest);
  const figures = { ...timing, ...contest.figures?.(timing.ms) };
  results[benchmark.name] = figures;
  const shown = Object.entries({ ...figures, ratio: timing.ms / timing.baselineMs })
    .map(([name, value]) => `${name} ${Number(value.toPrecision(3))}`)
    .join(", ");
  if (!options.json) console.log(`${benchmark.name.padEnd(18)}${shown}`);
}
if (options.json) console.log(JSON.stringify(results, null, 2));
