import type { RunSources } from "@tallyproof/composite";
import { InputError, sha256 } from "@tallyproof/core";
import { parseDittoArtifact, parseDittoTranscript } from "./parse.js";
import type { DittoArtifact, DittoTranscript } from "./types.js";

/** The two files that a Ditto score is computed from. */
export interface DittoRun {
  readonly artifact: DittoArtifact;
  readonly transcript: DittoTranscript;
  /** The SHA-256 of each file's bytes. Absent when the files were parsed without hashing. */
  readonly hashes?: { readonly dataset: string; readonly transcript: string };
  readonly sources?: RunSources;
}

/** What errors call the files of a run that does not name them. */
export const UNNAMED: RunSources = { dataset: "the artifact", transcript: "The transcript" };

/** Refuses a transcript that is not of this artifact, naming the plainest difference. */
export function checkSameRun({ artifact, transcript, hashes, sources = UNNAMED }: DittoRun): void {
  const { seed, bench_version: version, dataset_sha256: hash } = transcript;
  const comparisons = [
    ["SEED_MISMATCH", "seed", seed, artifact.seed],
    // Ditto leaves out an empty field, and a transcript with no version makes no claim.
    ["VERSION_MISMATCH", "bench_version", version === 0 ? null : version, artifact.bench_version],
    ["DATASET_MISMATCH", "dataset_sha256", hashes && (hash ?? ""), hashes?.dataset],
  ] as const;
  for (const [code, field, recorded, given] of comparisons) {
    if ((recorded ?? given) === given) continue;
    throw new InputError(
      code,
      `${sources.transcript} has ${field} ${JSON.stringify(recorded)}, but that of ${sources.dataset} is ${JSON.stringify(given)}. Pass two files of one run, byte for byte as Ditto wrote them.`,
    );
  }
}

/**
 * Reads an artifact and a transcript from their unzipped bytes, and checks that the transcript
 * names this artifact's hash.
 *
 * @throws {@link InputError} for a malformed file, or `SEED_MISMATCH`, `VERSION_MISMATCH` or
 *   `DATASET_MISMATCH`.
 */
export function readDittoRun(
  artifact: string | Uint8Array,
  transcript: string | Uint8Array,
  sources?: RunSources,
): DittoRun {
  const run = {
    artifact: parseDittoArtifact(artifact, sources?.dataset),
    transcript: parseDittoTranscript(transcript, sources?.transcript),
    hashes: { dataset: sha256(artifact), transcript: sha256(transcript) },
    sources: sources ?? UNNAMED,
  };
  checkSameRun(run);
  return run;
}
