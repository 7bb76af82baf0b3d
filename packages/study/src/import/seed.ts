import { type Dataset, hashJson } from "@tallyproof/core";

const NAMED_BY_CONTENT = /^([a-z]+)-[0-9a-f]{32}$/;

/** An imported dataset's seed is a hash of its content, so that an edit to it shows. */
export function importedSeed(benchmark: string, dataset: Dataset): string {
  return `${benchmark}-${hashJson({ ...dataset, seed: "" }).slice(0, 32)}`;
}

/** Whether a dataset is as it was imported. `undefined` for one whose seed no importer gave. */
export function isAsImported(dataset: Dataset): boolean | undefined {
  const benchmark = NAMED_BY_CONTENT.exec(dataset.seed)?.[1];
  return benchmark === undefined ? undefined : importedSeed(benchmark, dataset) === dataset.seed;
}
