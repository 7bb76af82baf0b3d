import { join } from "node:path";
import type { RunSources } from "@tallyproof/composite";
import {
  type Dataset,
  datasetFormat,
  InputError,
  parseJson,
  type RunSize,
  type Transcript,
  transcriptFormat,
} from "@tallyproof/core";
import { dittoFileKind, type DittoRun, readDittoRun } from "@tallyproof/ditto";
import type { Scorer } from "../scorer.js";
import { isFolder } from "./list-folder.js";
import { readInput } from "./read-input.js";

/** A run's two files, in our formats or in Ditto's. */
export type StoredRun =
  | { readonly dataset: Dataset; readonly transcript: Transcript; readonly sources: RunSources }
  | { readonly ditto: DittoRun };

/** The flags that stand in for a dataset file. */
export interface SeedFlags {
  readonly seed?: string | undefined;
  readonly size?: RunSize | undefined;
  readonly benchVersion?: number | undefined;
}

function usage(message: string): InputError {
  return new InputError("USAGE", message);
}

async function readPair(sources: RunSources): Promise<StoredRun> {
  const datasetBytes = await readInput(sources.dataset);
  const transcriptBytes = await readInput(sources.transcript);
  const dataset = parseJson(datasetBytes, sources.dataset);
  if (dittoFileKind(dataset))
    return { ditto: readDittoRun(datasetBytes, transcriptBytes, sources) };
  return {
    dataset: datasetFormat.validate(dataset, sources.dataset),
    transcript: transcriptFormat.parse(transcriptBytes, sources.transcript),
    sources,
  };
}

async function readAlone(path: string, flags: SeedFlags, scorer: Scorer): Promise<StoredRun> {
  const value = parseJson(await readInput(path), path);
  if (dittoFileKind(value)) {
    throw usage(`${path} is one of Ditto's files. Pass its artifact and then its transcript.`);
  }
  const transcript = transcriptFormat.validate(value, path);
  const { seed, size = transcript.size, benchVersion = transcript.generatorVersion } = flags;
  // Never the transcript's own seed: whoever wrote the file could have picked an easy one.
  if (seed === undefined) {
    throw usage(
      `${path} is a transcript alone. Pass its dataset before it, or its seed as --seed.`,
    );
  }
  const dataset = scorer.generate({ seed, size, benchVersion });
  return { dataset, transcript, sources: { dataset: "the dataset of --seed", transcript: path } };
}

/**
 * Reads the run that the user named: a dataset and a transcript, a folder that `run` wrote, or a
 * transcript whose dataset is generated from `--seed`.
 */
export async function readRun(
  [first, second]: readonly [string, (string | undefined)?],
  flags: SeedFlags,
  scorer: Scorer,
): Promise<StoredRun> {
  const hasSeed = flags.seed !== undefined;
  if (!hasSeed && (flags.size ?? flags.benchVersion) !== undefined) {
    throw usage("--size and --bench-version choose the dataset of --seed. Add that, or drop them.");
  }
  if (second !== undefined) {
    if (hasSeed)
      throw usage("--seed stands in for the dataset. Pass it with the transcript alone.");
    return readPair({ dataset: first, transcript: second });
  }
  if (!(await isFolder(first))) return readAlone(first, flags, scorer);
  const transcript = join(first, "transcript.json");
  if (hasSeed) return readAlone(transcript, flags, scorer);
  return readPair({ dataset: join(first, "dataset.json"), transcript });
}
