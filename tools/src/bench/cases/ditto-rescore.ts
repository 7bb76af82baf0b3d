import { decodeText } from "@tallyproof/core";
import { parseDittoArtifact, parseDittoTranscript, rescoreDittoRun } from "@tallyproof/ditto";
import type { Benchmark } from "../benchmark.js";

const ARTIFACT = "ditto/runs/v8-full/artifact.json.gz";
const TRANSCRIPT = "ditto/runs/v8-full/sloppy.transcript.json.gz";

export default [
  {
    name: "ditto-rescore",
    prepare(data) {
      if (!data.has(ARTIFACT) || !data.has(TRANSCRIPT)) return undefined;
      const artifact = data.bytes(ARTIFACT);
      const transcript = data.bytes(TRANSCRIPT);
      return {
        run: () =>
          rescoreDittoRun(
            {
              artifact: parseDittoArtifact(artifact),
              transcript: parseDittoTranscript(transcript),
            },
            { scope: "scored" },
          ),
        // Both sides start from the bytes.
        baseline: () =>
          [artifact, transcript].map((bytes): unknown => JSON.parse(decodeText(bytes))),
      };
    },
  },
] satisfies Benchmark[];
