import type { AnswerKey, HarnessResponse, ToolCall } from "@tallyproof/core";
import type { Reading } from "../text/reading-types.js";
import type { AnswerRules, KindRule, ZeroRule } from "./pipeline.js";

/** One response to one question, as the built-in rules and those added to them see it. */
export interface Attempt {
  readonly question: string;
  readonly key: AnswerKey;
  readonly response: HarnessResponse;
  /** The calls that the mock server saw, then those that the harness reported. */
  readonly calls: readonly ToolCall[];
  /**
   * The one guess to grade: the `answer` field unless it is blank, else the prose. Under
   * `englishV2`, all of it but its conclusion is blanked out.
   */
  readonly answer: Reading;
  /** Each field that is not blank, `answer` first. Disqualifiers search all of them. */
  readonly fields: readonly Reading[];
  readonly rules: MemoryRules;
}

/** Awards credit to the memory answers of one kind. */
export type AnswerKind = KindRule<Attempt>;

/** Scores a memory answer zero, whatever its kind. */
export type Disqualifier = ZeroRule<Attempt>;

/** The rules that grade memory cases. */
export type MemoryRules = AnswerRules<Attempt>;
