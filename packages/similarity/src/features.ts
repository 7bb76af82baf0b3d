// A feature is the hash of a small piece of code. There are four views, each blind to other
// disguises. A feature's top two bits name its view, so one sorted set holds them all.
import { seek } from "./hash-set.js";
import { LITERAL, STARTS_STATEMENT, type Tokens, VARIABLE } from "./lexer/tokens.js";
import { mix } from "./mix.js";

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

/** How many features of a set are of one view. */
export function countInView(set: Uint32Array, view: number): number {
  return seek(set, (view + 1) * 0x40000000, 0) - seek(set, view * 0x40000000, 0);
}

/** Takes each feature that is found, with the first and last token that it covers. */
export interface FeatureSink {
  add(feature: number, firstToken: number, lastToken: number): void;
}

function featureOf(view: number, hash: number): number {
  return (view << 30) | (hash >>> 2);
}

/** Reports the features of one file, as signed 32-bit numbers. */
export function addFeatures(tokens: Tokens, sink: FeatureSink): void {
  const runs = withLiteralValues(tokens);
  const phrases = toRunsOfFour(runs);
  for (let at = 0; at < phrases.length; at++) {
    sink.add(featureOf(PHRASES, phrases[at] ?? 0), at, at + 3);
  }
  addWinnowed(sink, PASSAGES, phrases, 8);
  runs.set(tokens.shapes.subarray(0, tokens.count));
  addWinnowed(sink, STRUCTURE, toRunsOfFour(runs), 12);
  addFlows(tokens, sink);
}

function withLiteralValues({ count, shapes, values, flags }: Tokens): Int32Array {
  const valued = shapes.slice(0, count);
  for (let at = 0; at < count; at++) {
    if ((flags[at] ?? 0) & LITERAL) valued[at] = mix(values[at] ?? 0, shapes[at] ?? 0);
  }
  return valued;
}

/** Overwrites each token with the hash of the four that start there. */
function toRunsOfFour(tokens: Int32Array): Int32Array {
  const count = Math.max(0, tokens.length - 3);
  for (let at = 0; at < count; at++) {
    const firstTwo = mix(mix(4, tokens[at] ?? 0), tokens[at + 1] ?? 0);
    tokens[at] = mix(mix(firstTwo, tokens[at + 2] ?? 0), tokens[at + 3] ?? 0);
  }
  return tokens.subarray(0, count);
}

/** Adds runs of 8 or 12 tokens: only the lesser hash of each two in a row, which saves a third. */
function addWinnowed(sink: FeatureSink, view: number, fours: Int32Array, length: 8 | 12): void {
  let kept = -1;
  let previous = 0;
  for (let start = 0; start + length - 4 < fours.length; start++) {
    let hash = mix(mix(length, fours[start] ?? 0), fours[start + 4] ?? 0);
    if (length === 12) hash = mix(hash, fours[start + 8] ?? 0);
    const lesser = start - Number(previous <= hash);
    if (start > 0 && lesser !== kept) {
      // Mixed again, since the lesser of two is no longer evenly spread.
      sink.add(featureOf(view, mix(view, Math.min(previous, hash))), lesser, lesser + length - 1);
      kept = lesser;
    }
    previous = hash;
  }
}

/** The latest use of a variable. */
interface Use {
  statement: number;
  /** The statement's shape, and the variable's place in it. */
  hash: number;
  length: number;
}

function addFlows({ count, shapes, values, flags }: Tokens, sink: FeatureSink): void {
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
      if (!last) {
        uses.set(name, { statement, hash, length });
        continue;
      }
      if (last.statement === statement) continue;
      const isNear = statement - last.statement <= LONGEST_FLOW;
      if (isNear && last.length + length >= FEWEST_FLOW_TOKENS) {
        sink.add(featureOf(FLOW, mix(mix(FLOW, last.hash), hash)), start, end - 1);
      }
      last.statement = statement;
      last.hash = hash;
      last.length = length;
    }
  }
}
