import { ask, type Comparer } from "./comparer.js";
import type { OriginalityEntry } from "./submission.js";

/** Answers who copied whom among the submissions before a candidate. */
export class Clusters<Entry extends OriginalityEntry> {
  private readonly earlier: readonly Entry[];
  private readonly places: ReadonlyMap<string, number>;

  /** @param earlier In commit order. */
  constructor(earlier: readonly Entry[]) {
    this.earlier = earlier;
    this.places = new Map(earlier.map(({ id }, place) => [id, place]));
  }

  /** The earliest submission that any of `members` is, or was held as a copy of. */
  earliestOf(members: readonly Entry[]): Entry | undefined {
    const roots = members.map((member) => this.rootPlace(member));
    return this.earlier[roots.reduce((a, b) => Math.min(a, b), Infinity)];
  }

  /**
   * The candidate's owner's work that `other` copied, if that explains why the two match. Either
   * `other` was held as a copy of it, or `other` matches it and the candidate is at least as close
   * to it as to `other`. An owner who takes a copier's improvements is closer to the copier.
   */
  ownOriginalOf(candidate: Entry, other: Entry, match: Match<Entry>): Entry | undefined {
    const root = this.earliestOf([other]);
    if (root?.owner === candidate.owner) return root;
    const similarityOf = (later: Entry, earlier: Entry): number => {
      const likeness = ask(match.comparer, later, earlier);
      return "similarity" in likeness ? likeness.similarity : 0;
    };
    return this.earlier
      .slice(0, this.places.get(other.id))
      .filter((own) => this.earliestOf([own])?.owner === candidate.owner)
      .filter((own) => own.owner === candidate.owner)
      .find(
        (own) =>
          similarityOf(candidate, own) >= match.codeSimilarity &&
          similarityOf(other, own) > match.threshold,
      );
  }

  /** Follows `duplicateOf` backward only, so that a circle in the records cannot hang it. */
  private rootPlace(member: Entry): number {
    let place = this.places.get(member.id) ?? Infinity;
    for (;;) {
      const source = this.earlier[place]?.duplicateOf;
      const sourcePlace = source === undefined ? undefined : this.places.get(source);
      if (sourcePlace === undefined || sourcePlace >= place) return place;
      place = sourcePlace;
    }
  }
}

interface Match<Entry> {
  readonly comparer: Comparer<Entry>;
  readonly codeSimilarity: number;
  readonly threshold: number;
}
