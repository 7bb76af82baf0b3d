import { encodeText, InputError, validate } from "@tallyproof/core";
import type { TestReportFormat } from "@tallyproof/grader/test-results";
import * as z from "zod";
import { exactPattern } from "../grade/protected-paths.js";
import { imageNameSchema } from "../task/settings.js";
import { type PatchTask, textFile } from "../task/task.js";
import { pathsInDiff } from "./diff-paths.js";
import {
  type ImportedTasks,
  type LeftOut,
  patchSolution,
  shellWords,
  taskFromDraft,
  taskIdSchema,
} from "./draft.js";
import { checkNewId, readRows } from "./rows.js";
import { realNames } from "./swe-bench-names.js";

/** Options of {@link importSweBench}. */
export interface SweBenchOptions {
  /** What to call the input in an error. */
  readonly source?: string;
  /**
   * Replaces each row's image. `{id}` stands for the id as SWE-bench's images spell it, and
   * `{instance_id}` for the id in lower case.
   */
  readonly image?: string;
}

interface Runner {
  readonly results: TestReportFormat;
  readonly testScript: string;
}

type Instance = z.infer<ReturnType<typeof instanceSchema>>;

const DEFAULT_IMAGE = "swebench/sweb.eval.x86_64.{id}:latest";

const PREPARE = `if [ -f /opt/miniconda3/bin/activate ]; then source /opt/miniconda3/bin/activate testbed; fi
export LANG=C.UTF-8 PYTHONIOENCODING=utf8
GIT_DIR=/dev/null git apply --whitespace=nowarn /tests/test.patch || exit`;

function instanceSchema() {
  const names = z.preprocess(
    decodeList,
    z.array(z.string(), "expected a list of test names, or one written as a JSON string"),
  );
  return z.object({
    instance_id: taskIdSchema(),
    repo: z.string(),
    base_commit: z.string(),
    problem_statement: z.string().regex(/\S/, "expected the text of an issue"),
    patch: z.string().nullish(),
    test_patch: z.string(),
    FAIL_TO_PASS: names,
    PASS_TO_PASS: names,
    image: imageNameSchema().or(z.literal("")).nullish(),
    eval_script: z.string().nullish(),
    log_parser: z.string().nullish(),
  });
}

function decodeList(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/**
 * Makes a task of each SWE-bench row in JSON or JSON Lines. Nothing is run or downloaded.
 *
 * @throws {@link InputError} `INVALID_JSON`, `INVALID_FIELD` or `DUPLICATE_ID`, naming the row.
 */
export function importSweBench(
  input: string | Uint8Array,
  { source = "The input", image }: SweBenchOptions = {},
): ImportedTasks {
  const schema = instanceSchema();
  const tasks: PatchTask[] = [];
  const leftOut: LeftOut[] = [];
  const seen = new Set<string>();
  for (const row of readRows(input, source)) {
    const listed = validate(schema, row.value, row.source);
    const name = listed.instance_id;
    checkNewId(seen, name, row.source);
    seen.add(name);
    const { instance, invented } = withRealNames(listed);
    const runner = runnerOf(instance);
    if (!runner && listed.FAIL_TO_PASS.length > 0) {
      const explanation = `Its tests' log (${instance.log_parser ?? instance.repo}) is in no format that can be read.`;
      leftOut.push({ name, reason: "unknown-runner", explanation });
    } else if (!runner || instance.FAIL_TO_PASS.length === 0) {
      const explanation = "FAIL_TO_PASS names no test, so doing nothing would solve it.";
      leftOut.push({ name, reason: "no-failing-test", explanation });
    } else {
      tasks.push(taskOf(instance, runner, imageOf(instance, image)));
      const explanation = "It is listed as a test, but is none. The task is kept without it.";
      for (const test of invented) {
        leftOut.push({ name: `${name} ${test}`, reason: "not-a-test", explanation });
      }
    }
  }
  return { tasks, leftOut };
}

function withRealNames(row: Instance): { instance: Instance; invented: string[] } {
  const [failToPass = [], passToPass = []] = [row.FAIL_TO_PASS, row.PASS_TO_PASS].map((list) =>
    list.filter((name) => name !== ""),
  );
  const names = [...failToPass, ...passToPass];
  const format = runnerOf(row)?.results;
  const testFiles = pathsInDiff(row.test_patch);
  const real = format ? realNames({ repo: row.repo, format, names, testFiles }) : () => [];
  const lists = { FAIL_TO_PASS: failToPass.flatMap(real), PASS_TO_PASS: passToPass.flatMap(real) };
  return {
    instance: { ...row, ...lists },
    invented: names.filter((name) => real(name).length === 0),
  };
}

function imageOf({ instance_id, image }: Instance, override?: string): string {
  const id = instance_id.toLowerCase();
  const name = (override ?? (image === "" ? undefined : image) ?? DEFAULT_IMAGE)
    .replaceAll("{id}", id.replaceAll("__", "_1776_"))
    .replaceAll("{instance_id}", id);
  if (imageNameSchema().safeParse(name).success) return name;
  const mend = "Pass one such as registry.example/swe/{id}:latest";
  throw new InputError("INVALID_IMAGE", `${JSON.stringify(name)} is no image's name. ${mend}.`);
}

function taskOf(instance: Instance, runner: Runner, image: string): PatchTask {
  const { instance_id, repo, base_commit, patch, test_patch } = instance;
  return taskFromDraft({
    ...runner,
    id: instance_id,
    statement: instance.problem_statement,
    origin: { source: "swe-bench", repo, base_commit },
    image,
    workdir: "/testbed",
    timeoutSeconds: 1800,
    expected: { failToPass: instance.FAIL_TO_PASS, passToPass: instance.PASS_TO_PASS },
    hidden: [],
    verifierFiles: [textFile("test.patch", ended(test_patch))],
    // With these as they were, the test patch applies whatever the agent did to them.
    protected: pathsInDiff(test_patch).map(exactPattern),
    solutionPaths: pathsInDiff(patch ?? ""),
    solution: patch ? patchSolution(encodeText(ended(patch))) : [],
  });
}

function ended(diff: string): string {
  return diff.endsWith("\n") ? diff : `${diff}\n`;
}

function runnerOf(instance: Instance): Runner | undefined {
  const { repo, eval_script, log_parser, test_patch, FAIL_TO_PASS, PASS_TO_PASS } = instance;
  const results = logFormatOf(log_parser ?? repo);
  if (eval_script) {
    const format = results ?? (log_parser ? undefined : "pytest");
    return format && { results: format, testScript: eval_script };
  }
  const files = pathsInDiff(test_patch).filter((path) => path.endsWith(".py"));
  const runs = (format: TestReportFormat, command: string, words: string[]): Runner => ({
    results: format,
    testScript: `${PREPARE}\n${command} ${shellWords([...new Set(words)])}`,
  });
  if (repo === "django/django") {
    const options = "--verbosity 2 --settings=test_sqlite --parallel 1";
    // Up to 2.2 the image holds an installed copy, which the runner would import instead.
    const command = `PYTHONPATH="$PWD\${PYTHONPATH:+:$PYTHONPATH}" python3 tests/runtests.py ${options}`;
    return runs("unittest", command, djangoLabels(files, instance));
  }
  if (repo === "sympy/sympy") return runs("sympy", "python3 bin/test -C --verbose", files);

  const listed = [...FAIL_TO_PASS, ...PASS_TO_PASS].flatMap(
    (id) => /^.+?\.(?:py|rst|txt)(?=::)/.exec(id) ?? [],
  );
  if (listed.length === 0) return undefined;
  return runs("junit", "python3 -m pytest --junitxml=/logs/verifier/junit.xml", listed);
}

/** SWE-bench names its parsers after a runner, or after the project that each was written for. */
function logFormatOf(parser: string): TestReportFormat | undefined {
  if (parser.includes("django")) return "unittest";
  if (parser.includes("sympy")) return "sympy";
  if (parser.includes("cargo")) return "cargo";
  if (parser.endsWith("_tap")) return "tap";
  const pytestUsers =
    /pytest|astro|flask|marshmallow|matplotlib|pvlib|pydicom|pylint|pyvista|requests|scikit|seaborn|sphinx|sqlfluff|xarray/;
  return pytestUsers.test(parser) ? "pytest" : undefined;
}

/** The modules that the test patch changes, and those that the listed tests name. */
function djangoLabels(files: readonly string[], instance: Instance): string[] {
  const changed = files
    .filter((path) => /^tests\/.*\/test[^/]*\.py$/.test(path))
    .map((path) => path.slice("tests/".length, -".py".length).replaceAll("/", "."));
  const named = [...instance.FAIL_TO_PASS, ...instance.PASS_TO_PASS].flatMap(
    (id) => /^\w+ \((?!django\.|unittest\.)([\w.]+?)\.[A-Z]\w*(\.\w+)?\)$/.exec(id)?.[1] ?? [],
  );
  return [...changed, ...named];
}
