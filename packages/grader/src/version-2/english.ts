import { OUTCOME_CUES } from "../memory/figures/outcomes.js";
import { DECLINING_CUES } from "../memory/statements/declining-cues.js";
import { withLists } from "../text/cues.js";
import type { English, Grammar, Pass } from "../text/english.js";
import { englishV1, grammarOf } from "../text/english-1.js";
import { QUESTION_CUES } from "../text/question.js";
import type { Parsed } from "../text/reach.js";
import { SCOPE_CUES } from "../text/scope-cues.js";
import { markImpliedChanges } from "../text/scopes-of-time.js";
import { isPersonal } from "./echoes.js";
import { PassageV2 } from "./passage.js";

/** A past tense is over only where something says what is so now, to a question about now. */
function markChangesSince(text: Parsed): void {
  if (text.question.time === "present" || isPersonal(text.question)) markImpliedChanges(text);
}

function secondVersion(first: Grammar): Grammar {
  const replace = (pass: Pass): Pass =>
    pass.id === "implied-changes@1" ? { id: "implied-changes@2", run: markChangesSince } : pass;
  return {
    ...first,
    id: "english@2",
    tables: {
      scope: withLists(SCOPE_CUES, {
        none: `in the past _ days, in the past _ weeks, in the past _ months, in the past _ years,
          in the past week, in the past month, in the past year, in the past couple,
          from today, from now, is estimated, be estimated, formerly known, previously known,
          once known, once called, answer your question, answer to your question`,
      }),
      // "Before my current job" asks about the one before.
      question: withLists(QUESTION_CUES, { none: "my current, the current" }),
      outcome: withLists(OUTCOME_CUES, { answer: "which means, this means, that means" }),
      declining: withLists(DECLINING_CUES, {
        ignorant:
          "unanswerable, undetermined, need to know, need more information, need more context",
        telling: "describe, document",
      }),
    },
    passes: first.passes.map(replace),
    read(text, field, question, sibling) {
      return new PassageV2(this, text, field, question, sibling);
    },
  };
}

/** The English of `default@2`. */
export const englishV2: English = /* @__PURE__ */ secondVersion(
  /* @__PURE__ */ grammarOf(englishV1),
);
