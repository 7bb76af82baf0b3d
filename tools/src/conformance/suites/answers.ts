import { type LabelledAnswer, parseLabelledAnswers } from "@tallyproof/ditto/internal";
import { gradeMemoryCase, type MemoryRules, memoryRulesV2 } from "@tallyproof/grader";
import type { Suite } from "../suite.js";

function misread(answers: readonly LabelledAnswer[], rules: MemoryRules): LabelledAnswer[] {
  return answers.filter(
    (answer) => gradeMemoryCase(answer.case, answer.response, { rules }).correct !== answer.correct,
  );
}

/** Agreement with a reader's verdicts. It is a measure and no exact suite, so it never fails. */
const labelledAnswers: Suite = {
  paths: (data) => data.list("answers", /\.jsonl$/),
  run(data, path) {
    const answers = parseLabelledAnswers(data.bytes(path), path);
    // A reader counts "Ghent, not Porto" as right, so the labels assume this option.
    const disagreements = misread(answers, memoryRulesV2({ excuseRejectedDecoys: true }));
    return {
      figures: {
        passed: answers.length - disagreements.length,
        total: answers.length,
        wrongAccepted: disagreements.filter(({ correct }) => !correct).length,
        passedByDefaultRules: answers.length - misread(answers, memoryRulesV2()).length,
      },
    };
  },
};

export default [labelledAnswers];
