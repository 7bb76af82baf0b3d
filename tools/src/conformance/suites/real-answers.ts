import { gradeRows } from "@tallyproof/study";
import type { Suite } from "../suite.js";

/** Agreement of `tallyproof grade` with published labels. It is a measure, so it never fails. */
const realAnswers: Suite = {
  paths: (data) => data.list("real-answers", /\.jsonl(?:\.gz)?$/),
  run(data, path) {
    const { agreement, total, graded } = gradeRows(data.jsonLines(path), { source: path });
    if (agreement === null) throw new Error("No row has a label.");
    const { agreed, wrongAccepted, rightRejected, labelledWrong } = agreement;
    const counts = { passed: agreed, total, wrongAccepted, rightRejected, labelledWrong };
    return { figures: { ...counts, notGraded: total - graded } };
  },
};

export default [realAnswers];
