import { hashJson, InputError, type SourceFile } from "@tallyproof/core";
import { checkKind, checkOptions } from "@tallyproof/core/internal";
import { type Algorithm, algorithmOf, type AlgorithmOptions } from "./algorithms.js";
import { checkFiles } from "./arguments.js";
import { type Background, backgroundFormat } from "./background.js";
import type { Comparison, Failed } from "./comparison.js";
import { type Fingerprint, fingerprintFormat } from "./fingerprint.js";
import { packSet, unpackSet, without } from "./hash-set.js";
import { type Kit, kitFormat } from "./kit.js";
import { legibilityOf } from "./legibility.js";
import { createPoolIndex, type PoolIndex } from "./pool-index.js";
import { type Profile, profileOf, rarityOf, sharedWeights } from "./profile.js";
import { type KnownFiles, readFeatures } from "./read-files.js";
import { findRegions, type MatchedRegion } from "./regions.js";
import { scorePair } from "./score.js";

/** Everything besides the two submissions that a score depends on. */
export interface DetectorOptions extends AlgorithmOptions {
  /** Code to subtract from every submission. Default: none. */
  readonly kit?: Kit;
  /** Which code is commonplace. Default: none, so all code weighs the same. */
  readonly background?: Background;
}

/** Fingerprints and compares submissions under one kit and one background. */
export interface Detector {
  /**
   * @throws {@link InputError} `TOO_LARGE` or `TOO_MANY_TOKENS`. Such a submission must fail
   *   validation, or breaking the detector would be a way past it.
   */
  fingerprint(files: readonly SourceFile[]): Fingerprint;
  /** It fails if either fingerprint was made with another algorithm version or kit. */
  compare(a: Fingerprint, b: Fingerprint): Comparison;
  /** Where two submissions match, longest first, kit code aside. This needs their sources. */
  matchedRegions(a: readonly SourceFile[], b: readonly SourceFile[]): MatchedRegion[];
  /** An empty index, for comparing one submission with many. */
  createIndex(): PoolIndex;
}

/**
 * Makes a detector. Make it once: it unpacks the kit and the background.
 *
 * @throws {@link InputError} `ALGORITHM_MISMATCH` if either was built by a later algorithm. One
 *   of an earlier algorithm serves, but knows nothing of what its sources hold encoded.
 * @example
 * const detector = createDetector({ kit: buildKit({ revisions: [starterFiles] }) });
 * detector.compare(detector.fingerprint(mine), detector.fingerprint(theirs));
 */
export function createDetector(options: DetectorOptions = {}): Detector {
  const { algorithmVersion, kit, background } = checkOptions("options", options);
  const algorithm = algorithmOf(algorithmVersion);
  if (kit !== undefined) checkAlgorithm("kit", kitFormat.validate(kit, "The kit"), algorithm);
  if (background !== undefined) {
    checkAlgorithm(
      "background",
      backgroundFormat.validate(background, "The background"),
      algorithm,
    );
  }
  const kitHash = kit ? hashJson(kit) : null;
  const kitFeatures = unpackSet(kit?.features ?? "");
  const rules = { algorithm, known: knownFilesOf(kit) };
  const rarity = rarityOf(background);
  // A pool is compared again and again, and unpacking costs more than comparing.
  const profiles = new WeakMap<Fingerprint, Profile>();

  function fingerprint(files: readonly SourceFile[]): Fingerprint {
    const { features, ofCode, ownHashes, leftOut, opaque } = readFeatures(
      checkFiles("files", files),
      rules,
    );
    return {
      format: "tallyproof/fingerprint",
      formatVersion: 1,
      algorithmVersion: algorithm.version,
      kitHash,
      contentHash: ownHashes.length > 0 ? hashJson(ownHashes) : null,
      features: packSet(without(features, kitFeatures)),
      leftOut,
      ...(algorithm.looksInside && {
        legibility: legibilityOf(without(ofCode, kitFeatures), opaque),
      }),
    };
  }

  function mismatchOf(print: Fingerprint): Failed | undefined {
    if (!profiles.has(print)) checkFingerprint(print);
    if (print.algorithmVersion !== algorithm.version) {
      return { kind: "failed", reason: "algorithm-mismatch" };
    }
    return print.kitHash === kitHash ? undefined : { kind: "failed", reason: "kit-mismatch" };
  }

  function cachedProfile(print: Fingerprint): Profile {
    const profile = profiles.get(print) ?? profileOf(print, rarity);
    profiles.set(print, profile);
    return profile;
  }

  function compare(a: Fingerprint, b: Fingerprint): Comparison {
    const mismatch = mismatchOf(a) ?? mismatchOf(b);
    if (mismatch) return mismatch;
    const [first, second] = [cachedProfile(a), cachedProfile(b)];
    return scorePair(first.summary, second.summary, sharedWeights(first, second), algorithm);
  }

  function checkedProfile(print: Fingerprint): Profile {
    const mismatch = mismatchOf(print);
    if (!mismatch) return profileOf(print, rarity);
    throw new InputError(
      "FINGERPRINT_MISMATCH",
      `The fingerprint does not fit this detector (${mismatch.reason}). Make it again from its sources.`,
    );
  }

  return {
    fingerprint,
    compare,
    matchedRegions: (a, b) =>
      findRegions([checkFiles("a", a), checkFiles("b", b)], rules, kitFeatures),
    createIndex: () => createPoolIndex(checkedProfile, algorithm),
  };
}

function checkFingerprint(print: Fingerprint): void {
  const value = checkKind("The fingerprint", print, "an object");
  fingerprintFormat.validate(
    { ...value, legibility: value.legibility ?? undefined },
    "The fingerprint",
  );
}

function knownFilesOf(kit: Kit | undefined): KnownFiles {
  return new Map([
    ...(kit?.libraryFiles ?? []).map((hash) => [hash, "library"] as const),
    ...(kit?.starterFiles ?? []).map((hash) => [hash, "starter-kit"] as const),
  ]);
}

function checkAlgorithm(name: string, built: Kit | Background, { version }: Algorithm): void {
  if (built.algorithmVersion <= version) return;
  throw new InputError(
    "ALGORITHM_MISMATCH",
    `The ${name} has algorithmVersion ${built.algorithmVersion}, and the detector has ${version}. Build it again from its sources, or pass that algorithmVersion.`,
  );
}
