import { decodeText } from "@tallyproof/core";
import { DITTO_SCOPES, type DittoScope, readDittoRun, rescoreDittoRun } from "@tallyproof/ditto";
import type { DataFolder } from "../../data-folder.js";
import { difference } from "../difference.js";
import { gateFactors, sparse } from "../ditto-values.js";
import { checkVectors, type Suite } from "../suite.js";

const EXPECTED = ".expected.json.gz";

/** The `details` that follow from the two files. Ditto's service adds telemetry beside them. */
const DEFINED_DETAILS = new Set(
  `bench_version dataset_sha256 tool_mean memory_mean tool_efficiency observed_tool_cases
  capped_tool_cases injection_attempts audit_pairs metamorphic_consistency conversational_sanity
  transform_robustness audit_case_count calibration_brier calibration_n`.split(/\s+/),
);

interface ExpectedScore {
  readonly gates: unknown;
  readonly report: { readonly details: object };
}

type ExpectedFile = Partial<Record<DittoScope, ExpectedScore>> & { transcript_sha256: string };

interface Expectation extends ExpectedScore {
  /** The path of the harness's files, less their endings. */
  readonly stem: string;
  readonly folder: string;
  readonly scope: DittoScope;
  readonly transcriptHash: string;
}

function expectationsIn(data: DataFolder, folder: string): Expectation[] {
  return data.list(folder, /\.expected\.json\.gz$/).flatMap((path) => {
    // Quoted first, so that JSON.parse keeps all 64 bits.
    const json = decodeText(data.bytes(path)).replace(/"seed":\s*(-?\d+)/g, '"seed":"$1"');
    const file = JSON.parse(json) as ExpectedFile;
    const stem = path.slice(0, -EXPECTED.length);
    return DITTO_SCOPES.flatMap((scope) => {
      const expected = file[scope];
      const transcriptHash = file.transcript_sha256;
      return expected ? [{ ...expected, stem, folder, scope, transcriptHash }] : [];
    });
  });
}

function mismatchOf(data: DataFolder, expected: Expectation): string | undefined {
  const { stem, folder, scope, transcriptHash, gates, report } = expected;
  const artifact = data.bytes(`${folder}/artifact.json.gz`);
  const run = readDittoRun(artifact, data.bytes(`${stem}.transcript.json.gz`));
  const result = rescoreDittoRun(run, { scope });
  const details = Object.entries(report.details).filter(([key]) => DEFINED_DETAILS.has(key));
  return difference(
    sparse({
      transcriptHash: result.transcriptHash,
      gates: gateFactors(result),
      report: result.report,
    }),
    sparse({ transcriptHash, gates, report: { ...report, details: Object.fromEntries(details) } }),
    0,
    `${stem} ${scope}`,
  );
}

export default [
  {
    paths: () => ["ditto/runs"],
    run: (data, path) =>
      checkVectors(
        data.list(path, /^[^.]+$/).flatMap((folder) => expectationsIn(data, folder)),
        (expected) => mismatchOf(data, expected),
      ),
  },
] satisfies Suite[];
