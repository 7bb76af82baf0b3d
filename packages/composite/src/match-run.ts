import { type Dataset, InputError, type Transcript } from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";

/** What to call the two inputs in errors, such as their file names. */
export interface RunSources {
  readonly dataset: string;
  readonly transcript: string;
}

const IDS_NAMED = 3;

function listIds(ids: readonly string[]): string {
  const named = ids.toSorted(compareText).slice(0, IDS_NAMED);
  const more = ids.length > IDS_NAMED ? ` and ${ids.length - IDS_NAMED} more` : "";
  return named.map((id) => JSON.stringify(id.slice(0, 80))).join(", ") + more;
}

function indexById<Item>(items: readonly Item[], idOf: (item: Item) => string, source: string) {
  const index = new Map<string, Item>();
  const repeated = new Set<string>();
  for (const item of items) {
    const id = idOf(item);
    if (index.has(id)) repeated.add(id);
    index.set(id, item);
  }
  if (repeated.size === 0) return index;
  throw new InputError(
    "REPEATED_CASE",
    `${source} has more than one of case ${listIds([...repeated])}. Pass the file as it was written.`,
  );
}

/**
 * Checks that a transcript has exactly one record for each case, and returns the way to find it.
 * A missing record is an error, not a zero: whoever could drop one could lower another's score.
 *
 * @throws {@link InputError} `REPEATED_CASE`, `UNKNOWN_CASE` or `MISSING_CASE`, naming the cases.
 */
export function matchRecords<Entry>(
  caseIds: readonly string[],
  records: readonly Entry[],
  idOf: (record: Entry) => string,
  { dataset, transcript }: RunSources,
): (caseId: string) => Entry {
  const cases = indexById(caseIds, (id) => id, dataset);
  const byId = indexById(records, idOf, transcript);
  const unknown = [...byId.keys()].filter((id) => !cases.has(id));
  if (unknown.length > 0) {
    throw new InputError(
      "UNKNOWN_CASE",
      `${transcript} has case ${listIds(unknown)}, which is not in ${dataset}. Pass two files of one run.`,
    );
  }
  const lacking = (ids: readonly string[]): InputError =>
    new InputError(
      "MISSING_CASE",
      `${transcript} lacks case ${listIds(ids)} of ${dataset}. Pass the transcript of a whole run.`,
    );
  if (byId.size < cases.size) throw lacking(caseIds.filter((id) => !byId.has(id)));
  return (caseId) => {
    const record = byId.get(caseId);
    if (record === undefined) throw lacking([caseId]);
    return record;
  };
}

/** Refuses a transcript that is not of this dataset, naming the plainest difference. */
export function checkSameRun(
  dataset: Dataset,
  datasetHash: string,
  transcript: Transcript,
  sources: RunSources,
): void {
  const comparisons = [
    ["SEED_MISMATCH", "seed", transcript.seed, dataset.seed],
    ["SIZE_MISMATCH", "size", transcript.size, dataset.size],
    [
      "VERSION_MISMATCH",
      "generator version",
      transcript.generatorVersion,
      dataset.generatorVersion,
    ],
    ["DATASET_MISMATCH", "dataset hash", transcript.datasetHash, datasetHash],
  ] as const;
  for (const [code, field, recorded, given] of comparisons) {
    if (recorded === given) continue;
    const mend =
      code === "DATASET_MISMATCH"
        ? "Pass the dataset as it was written, or generate it with the run's plug-ins"
        : `Score it with the ${field} that it was run with`;
    throw new InputError(
      code,
      `${sources.transcript} is from ${field} ${JSON.stringify(recorded)}, but ${sources.dataset} has ${field} ${JSON.stringify(given)}. ${mend}.`,
    );
  }
}
