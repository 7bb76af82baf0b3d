import { type Report, reportFormat } from "@tallyproof/composite";
import {
  type Dataset,
  datasetFormat,
  hashJson,
  InputError,
  parseJson,
  type SourceFile,
  type Transcript,
  transcriptFormat,
} from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import {
  dittoFileKind,
  type DittoReport,
  type DittoRun,
  parseDittoReport,
  readDittoRun,
} from "@tallyproof/ditto";
import { unzipped } from "../gzip.js";

type Role = "dataset" | "transcript" | "report";

interface RunFile extends SourceFile {
  readonly isDitto: boolean;
  /** Only for telling runs apart: Ditto's is rounded to a double. */
  readonly seed: string | number | undefined;
}

/** The files of one run, unzipped. Ditto's artifact is its dataset. */
export type RunFiles = Partial<Record<Role, RunFile>>;

/** A file that was not used, and why. */
export interface Unused {
  readonly path: string;
  readonly message: string;
}

export interface OurRun {
  readonly transcript: Transcript;
  readonly dataset?: Dataset;
  readonly published?: Report;
}

export interface TheirRun {
  readonly ditto: DittoRun;
  readonly published?: DittoReport;
}

function roleOf(value: unknown): { role: Role; isDitto: boolean } | undefined {
  const kind = dittoFileKind(value);
  if (kind) return { role: kind === "artifact" ? "dataset" : kind, isDitto: true };
  const format = isRecord(value) ? value.format : undefined;
  const formats = { dataset: datasetFormat, transcript: transcriptFormat, report: reportFormat };
  const role = (["dataset", "transcript", "report"] as const).find(
    (each) => formats[each].format === format,
  );
  return role && { role, isDitto: false };
}

function seedOf(value: unknown, isDitto: boolean): RunFile["seed"] {
  const seed = isRecord(value) ? value.seed : undefined;
  if (typeof seed !== "string" && typeof seed !== "number") return undefined;
  return isDitto ? Number(seed) : seed;
}

/** Whether two files cannot be of the same run. */
export function areOfTwoRuns(a: RunFile, b: RunFile): boolean {
  if (a.isDitto !== b.isDitto) return true;
  return a.seed !== undefined && b.seed !== undefined && a.seed !== b.seed;
}

/**
 * Tells a run's files apart by their content, so that neither names nor order matter.
 *
 * @throws {@link InputError} `SEVERAL_RUNS`
 */
export async function sortRunFiles(
  files: readonly SourceFile[],
): Promise<{ run: RunFiles; others: Unused[] }> {
  const run: RunFiles = {};
  const others: Unused[] = [];
  for (const { path, bytes: saved } of files) {
    try {
      const bytes = await unzipped(saved, path);
      const value = parseJson(bytes, path);
      const found = roleOf(value);
      if (!found)
        throw new InputError("WRONG_FORMAT", `${path} is no dataset, transcript or report.`);
      const earlier = run[found.role];
      if (earlier) {
        const message = `${earlier.path} and ${path} are both ${found.role}s. Pass the files of one run.`;
        throw new InputError("SEVERAL_RUNS", message);
      }
      const { role, isDitto } = found;
      run[role] = { path, bytes, isDitto, seed: seedOf(value, isDitto) };
    } catch (error) {
      if (!(error instanceof InputError) || error.code === "SEVERAL_RUNS") throw error;
      others.push({ path, message: error.message });
    }
  }
  return { run, others };
}

/** What must still be added before there is a run to show, if anything. */
export function missingFile({ dataset, transcript }: RunFiles): string | undefined {
  if (!transcript) return "the run's transcript";
  return transcript.isDitto && !dataset ? "Ditto's artifact" : undefined;
}

/**
 * Parses a run's files, and checks that they are of one run.
 *
 * @throws {@link InputError} naming the file at fault.
 */
export function checkRunFiles(files: RunFiles): OurRun | TheirRun {
  const { dataset, transcript, report } = files;
  const missing = missingFile(files);
  if (!transcript || missing) throw new InputError("MISSING_FILE", `Pass ${missing ?? ""} too.`);
  // Otherwise an honest report would be shown to differ in every case.
  if (report && areOfTwoRuns(report, transcript)) {
    const why =
      report.isDitto === transcript.isDitto ? "their seeds differ" : "only one is Ditto's";
    const message = `${report.path} is of another run than ${transcript.path}: ${why}. Pass the files of one run.`;
    throw new InputError("SEVERAL_RUNS", message);
  }
  if (transcript.isDitto && dataset) {
    const sources = { dataset: dataset.path, transcript: transcript.path };
    return {
      ditto: readDittoRun(dataset.bytes, transcript.bytes, sources),
      published: report && parseDittoReport(report.bytes, report.path),
    };
  }
  const run = {
    transcript: transcriptFormat.parse(transcript.bytes, transcript.path),
    dataset: dataset && datasetFormat.parse(dataset.bytes, dataset.path),
    published: report && reportFormat.parse(report.bytes, report.path),
  };
  if (dataset && hashJson(run.dataset) !== run.transcript.datasetHash) {
    const message = `${transcript.path} was run on another dataset than ${dataset.path}. Pass the files of one run.`;
    throw new InputError("DATASET_MISMATCH", message);
  }
  return run;
}
