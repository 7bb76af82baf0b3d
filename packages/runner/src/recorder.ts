import { type CaseRecord, type Dataset, hashJson, type Transcript } from "@tallyproof/core";
import { jsonWeight, MAX_EVIDENCE_WEIGHT, transcriptRoom } from "@tallyproof/core/internal";
import { type Failure, unasked } from "./failure.js";

/** Half is shared out evenly between the cases, and those that need more draw on the other half. */
class Room {
  readonly #share: number;
  #spare: number;

  constructor(total: number, cases: number) {
    this.#spare = total / 2;
    this.#share = total / 2 / cases;
  }

  has(amount: number): boolean {
    return amount - this.#share <= this.#spare;
  }

  take(amount: number): void {
    this.#spare -= Math.max(0, amount - this.#share);
  }
}

// Some room is left for the header, and for the records of the cases that did not fit.
const ROOM_WEIGHT = 0.75 * MAX_EVIDENCE_WEIGHT;

/** Collects a run's case records into a transcript of bounded size. */
export class Recorder {
  readonly #dataset: Dataset;
  readonly #onProgress: (done: number, total: number) => void;
  readonly #records = new Map<string, CaseRecord>();
  readonly #caseIds: readonly string[];
  readonly #bytes: Room;
  readonly #weight: Room;

  constructor(dataset: Dataset, onProgress: (done: number, total: number) => void) {
    this.#dataset = dataset;
    this.#onProgress = onProgress;
    this.#caseIds = caseIdsOf(dataset);
    const cases = this.#caseIds.length;
    this.#bytes = new Room(transcriptRoom(cases), cases);
    this.#weight = new Room(ROOM_WEIGHT, cases);
  }

  add(record: CaseRecord): void {
    const text = JSON.stringify(record, null, 2);
    const bytes = Buffer.byteLength(text);
    const weight = this.#bytes.has(bytes) ? jsonWeight(text) : Infinity;
    const fits = this.#weight.has(weight);
    if (fits) {
      this.#bytes.take(bytes);
      this.#weight.take(weight);
    }
    const { caseId, latencyMs, failure = NO_ROOM } = record;
    this.#records.set(caseId, fits ? record : { ...unasked(caseId, failure), latencyMs });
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
  message: "This case's reply and tool calls are larger than the room that is left for them.",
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
