import { Command } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import { type AnswerColumns, gradeRows } from "@tallyproof/study";
import type { CliCommand } from "../command.js";
import { readAnswers } from "../files/read-answers.js";
import { pluginOption, rulesetOption } from "../run-options.js";
import { openScorer } from "../scorer.js";
import { gradedRowsView } from "../views/graded-rows.js";

function withColumn(flag: string, earlier: AnswerColumns | undefined): AnswerColumns {
  const [, column, heading] = /^(\w+)=(.+)$/.exec(flag) ?? [];
  if (column !== undefined) return { ...earlier, [column]: heading };
  throw new InputError(
    "USAGE",
    `--column is ${JSON.stringify(flag)}. Write it like expected=gold.`,
  );
}

export const gradeCommand: CliCommand = (context) =>
  new Command("grade")
    .description("grade a file of questions, gold answers and answers")
    .argument("<file>", "CSV, JSON or JSON Lines, with question, answer and either expected or key")
    .option(
      "--column <name=heading>",
      "which column holds the question, answer, expected, key, kind, accept, options, label or id; repeatable",
      withColumn,
    )
    .option("--all", "list every row")
    .addOption(rulesetOption(" (default: default@2)"))
    .addOption(pluginOption())
    .action(async (source, { column: columns = {}, all = false, ...flags }) => {
      const scorer = await openScorer(flags);
      // A file of answers has the rules of an imported dataset.
      const ruleset = scorer.rulesFor({ generatorVersion: 0 });
      const rows = await readAnswers(source, columns);
      const result = scorer.guarded(() => gradeRows(rows, { ruleset, columns, source }));
      if (result.columns.question === undefined) {
        context.note(`${source} has no questions, so answers are read less well. See --column.`);
      }
      const labelled = result.agreement?.total ?? 0;
      if (result.columns.label !== undefined && labelled < result.total) {
        context.note(
          `${result.total - labelled} rows say neither right nor wrong under "${result.columns.label}", and count as unlabelled.`,
        );
      }
      context.finish({ json: result, text: () => gradedRowsView(result, all) });
    });
