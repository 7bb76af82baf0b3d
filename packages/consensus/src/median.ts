import { canonicalJson, standardError } from "@tallyproof/core";
import {
  checkKind,
  checkNumber,
  checkOptions,
  compareText,
  groupBy,
} from "@tallyproof/core/internal";
import { checkNames } from "./arguments.js";

/** One validator's score. It may carry any other plain data, such as its signature. */
export interface Vote {
  readonly validator: string;
  readonly score: number;
}

/** A vote that did not count. */
export interface IgnoredVote<V extends Vote = Vote> {
  readonly vote: V;
  /**
   * `not-assigned`: its validator was not asked. `repeated`: the same score was counted already.
   * `conflicting`: its validator gave two different scores, so neither counts.
   */
  readonly reason: "not-assigned" | "repeated" | "conflicting";
}

/** Options of {@link medianConsensus}. */
export interface MedianOptions {
  /** How many validators must count before there is a score. Default 3. */
  readonly quorum?: number;
  /** The validators whose votes count. Default: anyone's. */
  readonly assigned?: readonly string[];
}

/** Who counted towards a median, and who did not. */
export interface VoteTally<V extends Vote = Vote> {
  readonly quorum: number;
  /** One for each validator, by score and then by validator. */
  readonly counted: readonly V[];
  readonly ignored: readonly IgnoredVote<V>[];
  /** Assigned validators with no vote that counts. */
  readonly missing: readonly string[];
}

/** A median that reached its quorum. */
export interface FinalMedian<V extends Vote = Vote> extends VoteTally<V> {
  readonly status: "final";
  readonly score: number;
  /** The whole vote that holds the median. */
  readonly median: V;
  /** The standard error of the counted scores: how far the validators disagree. */
  readonly spread: number;
}

/** Too few validators have voted. There is no score yet, which is not a score of zero. */
export interface PendingMedian<V extends Vote = Vote> extends VoteTally<V> {
  readonly status: "pending";
  readonly reason: "no-quorum";
}

/** What {@link medianConsensus} returns. */
export type MedianResult<V extends Vote = Vote> = FinalMedian<V> | PendingMedian<V>;

const DEFAULT_QUORUM = 3;

/**
 * Finalises validators' scores on their median, with one vote each. An even count takes the lower
 * middle, so the result is always a score that some validator signed.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` for a score outside [0, 1] or a quorum below 1.
 * @example
 * medianConsensus([
 *   { validator: "a", score: 0.9 },
 *   { validator: "b", score: 0.1 },
 *   { validator: "c", score: 0.8 },
 * ]); // { status: "final", score: 0.8, ... }
 */
export function medianConsensus<V extends Vote>(
  votes: readonly V[],
  options: MedianOptions = {},
): MedianResult<V> {
  const { quorum = DEFAULT_QUORUM, assigned } = checkOptions("options", options);
  checkNumber("quorum", quorum, { min: 1, integer: true });
  if (assigned !== undefined) checkNames("assigned", assigned);
  for (const [index, vote] of checkKind("votes", votes, "a list").entries()) {
    checkKind(
      `votes[${index}].validator`,
      checkKind(`votes[${index}]`, vote, "an object").validator,
      "text",
    );
    checkNumber(`votes[${index}].score`, vote.score, { min: 0, max: 1 });
  }
  const { counted, ignored } = oneVoteEach(votes, assigned);
  const voters = new Set(counted.map((vote) => vote.validator));
  const missing = [...new Set(assigned)].filter((validator) => !voters.has(validator)).sort();
  const tally = { quorum, counted, ignored, missing };

  const median = counted[Math.floor((counted.length - 1) / 2)];
  if (median === undefined || counted.length < quorum) {
    return { status: "pending", reason: "no-quorum", ...tally };
  }
  const spread = standardError(counted.map((vote) => vote.score));
  return { status: "final", score: median.score, median, spread, ...tally };
}

function oneVoteEach<V extends Vote>(
  votes: readonly V[],
  assigned: readonly string[] | undefined,
): { counted: V[]; ignored: IgnoredVote<V>[] } {
  const counted: V[] = [];
  const ignored: IgnoredVote<V>[] = [];
  const ignore = (group: readonly V[], reason: IgnoredVote["reason"]): void => {
    for (const vote of group) ignored.push({ vote, reason });
  };
  for (const [validator, group] of groupBy(votes.toSorted(compareVotes), (v) => v.validator)) {
    const [first, ...repeats] = group;
    if (assigned && !assigned.includes(validator)) ignore(group, "not-assigned");
    else if (repeats.some((vote) => vote.score !== first.score)) ignore(group, "conflicting");
    else {
      counted.push(first);
      ignore(repeats, "repeated");
    }
  }
  return { counted, ignored };
}

function compareVotes(a: Vote, b: Vote): number {
  return (
    a.score - b.score ||
    compareText(a.validator, b.validator) ||
    // Repeats can differ in what they carry, and the order of arrival must not pick between them.
    compareText(canonicalJson(a), canonicalJson(b))
  );
}
