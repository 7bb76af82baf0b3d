import { type CaseRecord, type Dataset, hashJson, type Transcript } from "@tallyproof/core";
import { MIB } from "@tallyproof/gateway/http";
import { type Failure, unasked } from "./failure.js";

// Every case may fill 4 MiB, but a transcript must stay under the 256 MiB that readers accept. So
// half of this room is shared out evenly, and cases that need more draw on the other half.
const ROOM_BYTES = 128 * MIB;

/** Collects a run's case records into a transcript of bounded size. */
export class Recorder {
  readonly #dataset: Dataset;
  readonly #onProgress: (done: number, total: number) => void;
  readonly #records = new Map<string, CaseRecord>();
  readonly #caseIds: readonly string[];
  #spareBytes = ROOM_BYTES / 2;

  constructor(dataset: Dataset, onProgress: (done: number, total: number) => void) {
    this.#dataset = dataset;
    this.#onProgress = onProgress;
    this.#caseIds = caseIdsOf(dataset);
  }

  add(record: CaseRecord): void {
    const share = ROOM_BYTES / 2 / this.#caseIds.length;
    const excess = Math.max(0, Buffer.byteLength(JSON.stringify(record, null, 2)) - share);
    const fits = excess <= this.#spareBytes;
    if (fits) this.#spareBytes -= excess;
    const { caseId, latencyMs } = record;
    this.#records.set(caseId, fits ? record : { ...unasked(caseId, NO_ROOM), latencyMs });
    this.#onProgress(this.#records.size, this.#caseIds.length);
  }

  /** The transcript, with its cases in the dataset's order. */
  transcript(): Transcript {
    const cases = this.#caseIds.flatMap((caseId) => this.#records.get(caseId) ?? []);
    return transcriptOf(this.#dataset, cases);
  }
}

const NO_ROOM: Failure = {
  code: "response-too-large",
  message: "This case's record is very large, and earlier ones have used up the room for such.",
};

/**
 * The transcript of a submission that could not be run at all, such as one that does not build.
 * Every case fails for that reason, so it scores 0 and says why.
 */
export function failedTranscript(
  dataset: Dataset,
  reason: { readonly code: string; readonly message: string },
): Transcript {
  const cases = caseIdsOf(dataset).map((caseId) => unasked(caseId, reason));
  return transcriptOf(dataset, cases);
}

function caseIdsOf({ toolCases, memoryCases }: Dataset): string[] {
  return [...toolCases, ...memoryCases].map(({ id }) => id);
}

function transcriptOf(dataset: Dataset, cases: readonly CaseRecord[]): Transcript {
  const { seed, size, generatorVersion } = dataset;
  const header = { format: "tallyproof/transcript", formatVersion: 1 } as const;
  return { ...header, seed, size, generatorVersion, datasetHash: hashJson(dataset), cases };
}
