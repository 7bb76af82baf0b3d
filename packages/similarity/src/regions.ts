import type { SourceFile } from "@tallyproof/core";
import { compareText, groupBy } from "@tallyproof/core/internal";
import { addFeatures, PHRASES, viewOf } from "./features.js";
import { seek, without } from "./hash-set.js";
import { LINE_FEED } from "./lexer/bytes.js";
import type { Tokens } from "./lexer/tokens.js";
import { readFeatures, readFiles, type ReadingRules } from "./read-files.js";

/** Lines of one file, counted from 1, both ends included. */
export interface LineRange {
  /** For something found inside a file, its path as `decodedFiles` gives it. */
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
}

/** A stretch of submission `a` that is also in submission `b`. */
export interface MatchedRegion {
  readonly a: LineRange;
  readonly b: LineRange;
  /** Its length in `a`, in tokens. */
  readonly tokens: number;
}

const SHORTEST_REGION = 24;
/** How many unmatched tokens a region may step over: a few inserted statements. */
const LONGEST_GAP = 32;
/** A feature found in more places than this cannot say where a region starts. */
const MOST_PLACES = 4;
/** Bounds the work for each feature on input that repeats itself without end. */
const MOST_PLACES_TRIED = 32;
/** Bounds the memory for each side. It is enough for about 2 MB of matching code. */
const MOST_PLACES_IN_ALL = 300_000;

interface Span {
  readonly file: { readonly path: string; readonly lines: Int32Array };
  readonly first: number;
  readonly last: number;
}

interface Place extends Span {
  readonly feature: number;
}

interface Chain {
  readonly a: Span;
  readonly b: Span;
}

/** Chains the features that both sides have in the same order. The longest regions come first. */
export function findRegions(
  [filesA, filesB]: readonly [readonly SourceFile[], readonly SourceFile[]],
  rules: ReadingRules,
  kitFeatures: Uint32Array,
): MatchedRegion[] {
  const ownA = without(readFeatures(filesA, rules).features, kitFeatures);
  const onlyInA = without(ownA, readFeatures(filesB, rules).features);
  // Phrases are too short to place a match.
  const shared = without(ownA, onlyInA).filter((feature) => viewOf(feature) !== PHRASES);
  if (shared.length === 0) return [];
  const inB = groupBy(placesIn(filesB, rules, shared), ({ feature }) => feature);
  const chains: Chain[] = [];
  let open: Chain[] = [];
  for (const a of placesIn(filesA, rules, shared)) {
    const places = inB.get(a.feature) ?? [];
    if (places.length === 0) continue;
    chains.push(...open.filter((chain) => !follows(a, chain.a)));
    open = advance(
      open.filter((chain) => follows(a, chain.a)),
      a,
      places,
    );
  }
  return withoutOverlaps([...chains, ...open]).map(({ a, b }) => ({
    a: linesOf(a),
    b: linesOf(b),
    tokens: lengthOf(a),
  }));
}

/** Extends the oldest open chain that one of `places` continues, or else opens new ones. */
function advance(open: readonly Chain[], a: Place, places: readonly Place[]): Chain[] {
  for (const [index, chain] of open.entries()) {
    const b = places.find((place) => follows(place, chain.b));
    if (b) return open.with(index, { a: joined(chain.a, a), b: joined(chain.b, b) });
  }
  const opened = places.length <= MOST_PLACES ? places.map((b) => ({ a, b })) : [];
  return [...open, ...opened];
}

function follows(next: Span, span: Span): boolean {
  const isNear = Math.abs(next.first - span.last) <= LONGEST_GAP;
  return next.file === span.file && next.first >= span.first && isNear;
}

function joined(span: Span, next: Span): Span {
  return { file: span.file, first: span.first, last: Math.max(span.last, next.last) };
}

function lengthOf({ first, last }: Span): number {
  return last - first + 1;
}

/** The long chains, longest first, less those that mostly lie inside a longer one. */
function withoutOverlaps(chains: readonly Chain[]): Chain[] {
  const covered = new Map<Span["file"], Uint8Array>();
  return chains
    .filter(({ a, b }) => Math.min(lengthOf(a), lengthOf(b)) >= SHORTEST_REGION)
    .sort((x, y) => lengthOf(y.a) - lengthOf(x.a) || compareText(x.a.file.path, y.a.file.path))
    .filter(({ a }) => {
      const marks = covered.get(a.file) ?? new Uint8Array(a.file.lines.length);
      covered.set(a.file, marks);
      const stretch = marks.subarray(a.first, a.last + 1);
      const isNew = 2 * stretch.reduce((count, mark) => count + mark, 0) < stretch.length;
      if (isNew) stretch.fill(1);
      return isNew;
    });
}

function linesOf({ file: { path, lines }, first, last }: Span): LineRange {
  return { path, startLine: lines[first] ?? 1, endLine: lines[last] ?? 1 };
}

/** Where each of the `wanted` features stands, in reading order. */
function placesIn(files: readonly SourceFile[], rules: ReadingRules, wanted: Uint32Array): Place[] {
  const byFile: Place[][] = [];
  const timesSeen = new Uint8Array(wanted.length);
  let room = MOST_PLACES_IN_ALL;
  readFiles(files, rules, (tokens, { path, bytes }) => {
    const file = { path, lines: lineOfEach(tokens, bytes) };
    const places: Place[] = [];
    const add = (signed: number, first: number, last: number): void => {
      const feature = signed >>> 0;
      const slot = seek(wanted, feature, 0);
      const seen = timesSeen[slot] ?? 0;
      if (room === 0 || wanted[slot] !== feature || seen === MOST_PLACES_TRIED) return;
      timesSeen[slot] = seen + 1;
      room--;
      places.push({ feature, file, first, last });
    };
    addFeatures(tokens, { add });
    byFile.push(places.sort((x, y) => x.first - y.first));
  });
  return byFile.flat();
}

function lineOfEach(tokens: Tokens, bytes: Uint8Array): Int32Array {
  let line = 1;
  let at = 0;
  return tokens.offsets.subarray(0, tokens.count).map((offset) => {
    for (; at < offset; at++) if (bytes[at] === LINE_FEED) line++;
    return line;
  });
}
