// A feature is the hash of a small piece of code. There are four views, each blind to other
// disguises. A feature's top two bits name its view, so one sorted set holds them all.
import { doubled, LITERAL, STARTS_STATEMENT, type Tokens, VARIABLE } from "./lexer/tokens.js";
import { mix } from "./mix.js";

/** Raised whenever the same files would give another fingerprint or score. */
export const ALGORITHM_VERSION = 1;

/** Runs of 4 tokens, with literal values. They survive rewording, but strangers share many. */
export const PHRASES = 0;
/** Runs of 8 tokens, with literal values. */
export const PASSAGES = 1;
/** Runs of 12 tokens, without literal values. */
export const STRUCTURE = 2;
/** Two statements in turn that use one variable. Code put between them changes nothing. */
export const FLOW = 3;
export const VIEW_COUNT = 4;

// Two statements with fewer tokens than this between them are an idiom, not evidence.
const FEWEST_FLOW_TOKENS = 12;
// Further apart than this, in statements, two uses of a name are seldom one variable.
const LONGEST_FLOW = 24;

export function viewOf(feature: number): number {
  return feature >>> 30;
}

/** A growing list of features, each with the first and last token that it covers. */
export class Features {
  count = 0;
  hashes: Int32Array = new Int32Array(4096);
  firstTokens: Int32Array = new Int32Array(4096);
  lastTokens: Int32Array = new Int32Array(4096);

  add(view: number, hash: number, firstToken: number, lastToken: number): void {
    if (this.count === this.hashes.length) {
      this.hashes = doubled(this.hashes);
      this.firstTokens = doubled(this.firstTokens);
      this.lastTokens = doubled(this.lastTokens);
    }
    const index = this.count++;
    this.hashes[index] = (view << 30) | (hash >>> 2);
    this.firstTokens[index] = firstToken;
    this.lastTokens[index] = lastToken;
  }

  all(): Uint32Array {
    return new Uint32Array(this.hashes.buffer, 0, this.count);
  }
}

/** Adds the features of one file. */
export function addFeatures(tokens: Tokens, features: Features): void {
  const shapes = tokens.shapes.subarray(0, tokens.count);
  const phrases = runsOfFour(withLiteralValues(tokens));
  for (let at = 0; at < phrases.length; at++) features.add(PHRASES, phrases[at] ?? 0, at, at + 3);
  addWinnowed(features, PASSAGES, longerRuns(phrases, 8), 8);
  addWinnowed(features, STRUCTURE, longerRuns(runsOfFour(shapes), 12), 12);
  addFlows(tokens, features);
}

function withLiteralValues({ count, shapes, values, flags }: Tokens): Int32Array {
  const valued = shapes.slice(0, count);
  for (let at = 0; at < count; at++) {
    if ((flags[at] ?? 0) & LITERAL) valued[at] = mix(values[at] ?? 0, shapes[at] ?? 0);
  }
  return valued;
}

function runsOfFour(tokens: Int32Array): Int32Array {
  const runs = new Int32Array(Math.max(0, tokens.length - 3));
  for (let start = 0; start < runs.length; start++) {
    let hash = 4;
    for (let at = start; at < start + 4; at++) hash = mix(hash, tokens[at] ?? 0);
    runs[start] = hash;
  }
  return runs;
}

/** Runs of `length` tokens, a multiple of four. */
function longerRuns(fours: Int32Array, length: number): Int32Array {
  const runs = new Int32Array(Math.max(0, fours.length + 4 - length));
  for (let start = 0; start < runs.length; start++) {
    let hash = length;
    for (let at = start; at < start + length; at += 4) hash = mix(hash, fours[at] ?? 0);
    runs[start] = hash;
  }
  return runs;
}

/** Keeps only the lesser hash of each two runs in a row. That saves a third of them. */
function addWinnowed(features: Features, view: number, runs: Int32Array, length: number): void {
  let kept = -1;
  for (let start = 0; start + 1 < runs.length; start++) {
    const lesser = start + Number((runs[start + 1] ?? 0) < (runs[start] ?? 0));
    if (lesser === kept) continue;
    // Mixed again, since the lesser of two is no longer evenly spread.
    features.add(view, mix(view, runs[lesser] ?? 0), lesser, lesser + length - 1);
    kept = lesser;
  }
}

/** The latest use of a variable. */
interface Use {
  statement: number;
  /** The statement's shape, and the variable's place in it. */
  hash: number;
  length: number;
}

function addFlows({ count, shapes, values, flags }: Tokens, features: Features): void {
  const uses = new Map<number, Use>();
  for (let start = 0, end = 1, statement = 0; start < count; start = end++, statement++) {
    let shape = mix(FLOW, shapes[start] ?? 0);
    for (; end < count && !((flags[end] ?? 0) & STARTS_STATEMENT); end++) {
      shape = mix(shape, shapes[end] ?? 0);
    }
    const length = end - start;
    for (let at = start; at < end; at++) {
      if (!((flags[at] ?? 0) & VARIABLE)) continue;
      const name = (values[at] ?? 0) >> 1;
      const hash = mix(shape, at - start);
      const last = uses.get(name);
      if (last?.statement === statement) continue;
      if (last && statement - last.statement <= LONGEST_FLOW) {
        const isEvidence = last.length + length >= FEWEST_FLOW_TOKENS;
        if (isEvidence) features.add(FLOW, mix(mix(FLOW, last.hash), hash), start, end - 1);
      }
      uses.set(name, { statement, hash, length });
    }
  }
}
