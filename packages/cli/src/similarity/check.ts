import { resolve } from "node:path";
import { InputError } from "@tallyproof/core";
import {
  type Comparison,
  type Detector,
  type Legibility,
  type MatchedRegion,
  similarityOf,
} from "@tallyproof/similarity";
import type { Context } from "../command.js";
import { listFolder } from "../files/list-folder.js";
import { readSide, type Side } from "./sources.js";

interface Check {
  readonly detector: Detector;
  readonly threshold: number;
}

interface Judged {
  /** Null with too little evidence, unless the two are exact duplicates. */
  readonly score: number | null;
  readonly verdict: "too-similar" | "distinct" | "too-little-evidence";
}

export interface PairResult extends Judged {
  readonly a: string;
  readonly b: string;
  readonly algorithmVersion: number;
  /** Algorithm 1 does not measure it. */
  readonly legibility: { readonly a?: Legibility; readonly b?: Legibility };
  readonly threshold: number;
  readonly comparison: Comparison;
  readonly regions: readonly MatchedRegion[];
  readonly leftOut: { readonly a: Side["leftOut"]; readonly b: Side["leftOut"] };
}

/** A result, with the sources that its regions point into. */
export interface CheckedPair {
  readonly result: PairResult;
  readonly a: Side;
  readonly b: Side;
}

/** Its score, verdict and regions are those of the closest member. */
export interface PoolResult extends Judged {
  readonly a: string;
  readonly threshold: number;
  readonly algorithmVersion: number;
  readonly legibility?: Legibility;
  /** Closest first. */
  readonly matches: readonly (Judged & { path: string; comparison: Comparison })[];
  readonly regions: readonly MatchedRegion[];
  readonly skipped: readonly { path: string; reason: string; message: string }[];
}

function judge(comparison: Comparison, threshold: number): Judged {
  const score = similarityOf(comparison);
  if (score === undefined) return { score: null, verdict: "too-little-evidence" };
  return { score, verdict: score > threshold ? "too-similar" : "distinct" };
}

function pairOf(a: Side, b: Side, { detector, threshold }: Check): CheckedPair {
  const comparison = detector.compare(a.fingerprint, b.fingerprint);
  const result = {
    a: a.path,
    b: b.path,
    ...judge(comparison, threshold),
    threshold,
    comparison,
    regions: detector.matchedRegions(a.files, b.files),
    leftOut: { a: a.leftOut, b: b.leftOut },
    algorithmVersion: a.fingerprint.algorithmVersion,
    legibility: { a: a.fingerprint.legibility, b: b.fingerprint.legibility },
  };
  return { result, a, b };
}

export async function checkPair(a: string, b: string, check: Check): Promise<CheckedPair> {
  return pairOf(await readSide(a, check.detector), await readSide(b, check.detector), check);
}

/** Reads one member at a time, so that a pool need not fit in memory. A bad one is skipped. */
export async function checkPool(
  path: string,
  folder: string,
  check: Check,
  context: Context,
): Promise<{ result: PoolResult; closest?: CheckedPair }> {
  const { detector, threshold } = check;
  const a = await readSide(path, detector);
  const members = (await listFolder(folder)).filter((each) => resolve(each) !== resolve(path));
  const matches: PoolResult["matches"][number][] = [];
  const skipped: PoolResult["skipped"][number][] = [];
  for (const [done, member] of members.entries()) {
    try {
      const { fingerprint } = await readSide(member, detector);
      const comparison = detector.compare(a.fingerprint, fingerprint);
      matches.push({ path: member, ...judge(comparison, threshold), comparison });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push({ path: member, reason: error.code, message: error.message });
    }
    context.progress("Comparing", done + 1, members.length);
  }
  const [best] = matches.sort((x, y) => (y.score ?? -1) - (x.score ?? -1));
  const closest = best && pairOf(a, await readSide(best.path, detector), check);
  const { score = null, verdict = "too-little-evidence", regions = [] } = closest?.result ?? {};
  const { algorithmVersion, legibility } = a.fingerprint;
  const result = { a: path, score, verdict, threshold, matches, regions, skipped };
  return { result: { ...result, algorithmVersion, legibility }, closest };
}
