import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateDataset, LATEST_GENERATOR_VERSION } from "@tallyproof/dataset-generator";
import { ROOT } from "../../repository.js";
import type { Benchmark } from "../benchmark.js";
import { proseTranscript } from "../prose-transcript.js";

const CLI = join(ROOT, "packages/cli/bin/tallyproof.js");
const READ_JSON = `for (const path of process.argv.slice(1)) JSON.parse(fs.readFileSync(path, "utf8"))`;

export default [
  {
    // The command as a user runs it: starting Node, reading, checking, hashing, grading and printing.
    name: "score-file",
    prepare() {
      const folder = mkdtempSync(join(tmpdir(), "score-file-"));
      process.on("exit", () => {
        rmSync(folder, { recursive: true });
      });
      const dataset = generateDataset({ seed: "42", generatorVersion: LATEST_GENERATOR_VERSION });
      const paths = [dataset, proseTranscript(dataset)].map((value, at) => {
        const path = join(folder, `${at}.json`);
        writeFileSync(path, JSON.stringify(value, null, 2));
        return path;
      });
      return {
        run: () => execFileSync(process.execPath, [CLI, "score", ...paths, "--json"]),
        baseline: () => execFileSync(process.execPath, ["-e", READ_JSON, ...paths]),
      };
    },
  },
] satisfies Benchmark[];
