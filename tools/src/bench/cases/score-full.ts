import { defaultRulesetV2, scoreRun } from "@tallyproof/composite";
import { datasetFormat, decodeText, encodeText, transcriptFormat } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import type { Benchmark } from "../benchmark.js";
import { proseTranscript } from "../prose-transcript.js";

export default [
  {
    name: "score-full",
    prepare() {
      const generated = generateDataset({ seed: "42", size: "full" });
      const played = proseTranscript(generated);
      const { datasetHash } = played;
      const dataset = encodeText(JSON.stringify(generated));
      const transcript = encodeText(JSON.stringify(played));
      return {
        run: () =>
          scoreRun(datasetFormat.parse(dataset), transcriptFormat.parse(transcript), {
            datasetHash,
            ruleset: defaultRulesetV2,
          }),
        // Both sides start from the bytes.
        baseline: () =>
          [dataset, transcript].map((bytes): unknown => JSON.parse(decodeText(bytes))),
      };
    },
  },
] satisfies Benchmark[];
