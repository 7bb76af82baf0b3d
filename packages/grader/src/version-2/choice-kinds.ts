import type { AnswerKind } from "../memory/attempt.js";
import { answerOf, firstGuess, invalidKey, quoted } from "../memory/evidence.js";
import { gradeChoice } from "./choices.js";
import { gradeLettered, letteredIn, rightOption } from "./multiple-choice.js";
import { optionsIn } from "./options.js";
import { gradeYesNo, yesOrNoIn } from "./yes-no.js";

/** Yes or no, in those words or as the question turned into a statement. */
export const yesNoKind: AnswerKind = {
  id: "yes-no@2",
  name: "yes-no",
  grade(attempt) {
    const wanted = yesOrNoIn(attempt.key.expected);
    if (wanted === undefined) throw invalidKey(attempt.key, 'cannot be read. Write "yes" or "no"');
    return firstGuess(
      attempt,
      (passage) => gradeYesNo(passage, wanted),
      "Says neither yes nor no.",
    );
  },
};

/** One of the things that the question offers. The text may name them all, and must pick it. */
export const eitherOrKind: AnswerKind = {
  id: "either-or@2",
  name: "either-or",
  grade(attempt) {
    const { key } = attempt;
    const options = optionsIn(answerOf(attempt), key);
    if (!options)
      throw invalidKey(key, "is not one of two or more options. List them in `options`");
    return firstGuess(
      attempt,
      (passage) => gradeChoice(passage, options),
      `Does not pick ${quoted(key.expected)}.`,
    );
  },
};

/** One of the lettered options, which the key or else the question lists. */
export const multipleChoiceKind: AnswerKind = {
  id: "multiple-choice@2",
  name: "multiple-choice",
  grade(attempt) {
    const { key, question } = attempt;
    const options = key.options ?? letteredIn(question);
    const right = rightOption(key.expected, options);
    if (right < 0) throw invalidKey(key, "is neither one of its `options` nor the letter of one");
    return firstGuess(
      attempt,
      (passage) => gradeLettered(passage, options, right),
      "Picks no option.",
    );
  },
};
