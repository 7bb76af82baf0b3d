import type { ConversationPair } from "@tallyproof/core";
import type { Fact, Query, Slots } from "./facts.js";

/** A session, with the title of the subject that it is filed under. */
export interface Session {
  readonly title: string;
  readonly pairs: readonly ConversationPair[];
}

/** What a solver has made of one user's sessions. */
export interface Reading {
  readonly facts: readonly Fact[];
  query(text: string): Query | undefined;
  /** The tool family of a request and what fills its slots, unless it is a question. */
  request(text: string): { readonly act: string; readonly slots: Slots } | undefined;
  /** The figure that a served report gives for `place`. */
  figure(report: string, place: string): string | undefined;
}

/** Reads one user's sessions. */
export type Reader = (sessions: readonly Session[]) => Reading;
