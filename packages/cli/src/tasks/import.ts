import { join } from "node:path";
import { Command, Option } from "@commander-js/extra-typings";
import { decodeText, InputError } from "@tallyproof/core";
import { TEST_REPORT_FORMATS, type TestReportFormat } from "@tallyproof/grader/test-results";
import {
  type CommitOptions,
  importCommit,
  type ImportedTasks,
  importPolyglot,
  importSweBench,
  writeTasks,
} from "@tallyproof/patch-tasks/import";
import type { CliCommand, Context } from "../command.js";
import { readInput } from "../files/read-input.js";
import { numberOption } from "../number-option.js";
import { repeatable } from "../repeatable.js";
import { addSandboxOptions, withSandbox } from "../sandbox-option.js";
import { type ImportSummary, importView } from "../views/tasks.js";

const OUT = "the folder to put the tasks in";

export const importSubcommand: CliCommand = (context) =>
  new Command("import")
    .description("make tasks from exercises, SWE-bench rows or a fix in git")
    .addCommand(polyglot(context))
    .addCommand(sweBench(context))
    .addCommand(commit(context));

const polyglot: CliCommand = (context) =>
  new Command("polyglot")
    .description("make a task of each exercise in C++, Go, Java, JavaScript, Python or Rust")
    .argument("<dir>", "the polyglot set, one language's folder or one exercise")
    .requiredOption("--out <dir>", OUT)
    .option("--image <name>", "the base image, in place of each language's own")
    .action(async (folder, { out, image }) => {
      await save(await importPolyglot(folder, { image }), out, context);
    });

const sweBench: CliCommand = (context) =>
  new Command("swe-bench")
    .description("make a task of each SWE-bench row")
    .argument("<file>", "the rows, in JSON or JSON Lines")
    .requiredOption("--out <dir>", OUT)
    .option("--image <name>", "the image, in place of each row's own; {id} stands for its id")
    .action(async (file, { out, image }) => {
      await save(importSweBench(await readInput(file), { source: file, image }), out, context);
    });

const commit: CliCommand = (context) =>
  addSandboxOptions(
    new Command("commit")
      .description("make a task of a fix in a local git repository, by running its tests")
      .argument("<repository>", "a folder of the repository")
      .argument("<commit>", "the commit with the fix and its tests")
      .requiredOption("--issue <file>", "the text that the agent is given")
      .requiredOption("--out <dir>", OUT)
      .option("--id <name>", "the task's name (default: the repository's and the commit's)")
      .option("--test-command <command>", "how to run the tests (default: guessed)")
      .addOption(
        new Option("--results <format>", "what that command writes").choices(TEST_REPORT_FORMATS),
      )
      .option("--test-path <pattern>", "more files that are tests; repeatable", repeatable)
      .option("--setup <command>", "how to install what the tests need (default: guessed)")
      .option("--image <name>", "the base image (default: the language's own)")
      .option(
        "--runs <n>",
        "test runs before the fix and after it, to find flaky tests (default: 3)",
        numberOption("--runs", { min: 1, max: 100, integer: true }),
      ),
  ).action(async (repository, revision, flags) => {
    const { id, image, setup, runs, testPath: testPaths } = flags;
    const tests = testsOf(flags.testCommand, flags.results);
    const statement = decodeText(await readInput(flags.issue), { source: flags.issue });
    const fix = {
      repository,
      commit: revision,
      statement,
      id,
      image,
      setup,
      runs,
      tests,
      testPaths,
    };
    const imported = await withSandbox(flags, context, (sandbox) =>
      importCommit({
        ...fix,
        sandbox,
        signal: context.interruption(),
        onProgress: ({ done, total }) => {
          context.progress("Testing with and without the fix", done, total);
        },
      }),
    );
    await save(imported, flags.out, context);
  });

function testsOf(command?: string, results?: TestReportFormat): CommitOptions["tests"] {
  if (command === undefined && results === undefined) return undefined;
  if (command !== undefined && results !== undefined) return { command, results };
  throw new InputError("USAGE", "Pass both --test-command and --results, or neither.");
}

async function save(imported: ImportedTasks, out: string, context: Context): Promise<void> {
  await writeTasks(imported.tasks, out);
  const tasks = imported.tasks.map(({ id, hash, expected = {} }) => {
    const { failToPass = [], passToPass = [], mustPass = [] } = expected;
    const counts = { failToPass: failToPass.length, passToPass: passToPass.length };
    return { id, hash, folder: join(out, id), ...counts, mustPass: mustPass.length };
  });
  const summary: ImportSummary = { imported: tasks.length, out, tasks, leftOut: imported.leftOut };
  context.finish({ json: summary, text: () => importView(summary), failed: tasks.length === 0 });
}
