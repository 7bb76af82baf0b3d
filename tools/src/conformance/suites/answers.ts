import { parseLabelledAnswers } from "@tallyproof/ditto";
import { gradeMemoryCase, memoryRules } from "@tallyproof/grader";
import type { Suite } from "../suite.js";

/** Agreement with a reader's verdicts. It is a measure and no exact suite, so it never fails. */
const labelledAnswers: Suite = {
  paths: (data) => data.list("answers", /\.jsonl$/),
  run(data, path) {
    // A reader counts "Ghent, not Porto" as right, so the labels assume this option.
    const rules = memoryRules({ excuseRejectedDecoys: true });
    const answers = parseLabelledAnswers(data.bytes(path), path);
    const disagreements = answers.filter(
      (answer) =>
        gradeMemoryCase(answer.case, answer.response, { rules }).correct !== answer.correct,
    );
    return {
      figures: {
        passed: answers.length - disagreements.length,
        total: answers.length,
        wrongAccepted: disagreements.filter(({ correct }) => !correct).length,
      },
    };
  },
};

export default [labelledAnswers];
