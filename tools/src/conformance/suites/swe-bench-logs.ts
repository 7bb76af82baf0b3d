import { gradeTests, parseTestReport } from "@tallyproof/grader/test-results";
import { importSweBench } from "@tallyproof/patch-tasks/import";
import type { Suite } from "../suite.js";

/** A SWE-bench row's name and lists, a log of its tests, and the verdict that was published. */
interface LoggedRun {
  readonly log: string;
  readonly official: { readonly resolved: boolean };
}

/** The importer chooses the format and the required tests, as it does for a real task. */
function isSolved({ log, ...row }: LoggedRun): boolean {
  const rest = { base_commit: "", problem_statement: "-", test_patch: "", eval_script: "true" };
  const [task] = importSweBench(JSON.stringify([{ ...row, ...rest }])).tasks;
  const format = task?.settings.results;
  return format !== undefined && gradeTests(parseTestReport(format, log), task?.expected).solved;
}

/** Agreement with SWE-bench's verdicts. Those can be wrong too, so it is a measure and never fails. */
const sweBenchLogs: Suite = {
  paths: (data) => data.list("swe-bench-logs", /\.jsonl(?:\.gz)?$/),
  run(data, path) {
    const runs = data.jsonLines(path) as LoggedRun[];
    const differing = runs.filter((run) => isSolved(run) !== run.official.resolved);
    const falseUnsolved = differing.filter(({ official }) => official.resolved).length;
    const falseSolved = differing.length - falseUnsolved;
    const total = runs.length;
    return { figures: { passed: total - differing.length, total, falseSolved, falseUnsolved } };
  },
};

export default [sweBenchLogs];
