import { Command } from "@commander-js/extra-typings";
import { type Dataset, hashJson } from "@tallyproof/core";
import type { CliCommand } from "../command.js";
import { addDatasetOptions } from "../dataset-options.js";
import { writeOutput } from "../files/write-output.js";
import { benchVersionOption, pluginOption, sizeOption } from "../run-options.js";
import { openScorer } from "../scorer.js";
import { generatedView, type GeneratedFile } from "../views/generated.js";

function summarise(dataset: Dataset, file: string): GeneratedFile {
  const { seed, size, generatorVersion } = dataset;
  return {
    file,
    seed,
    size,
    generatorVersion,
    datasetHash: hashJson(dataset),
    toolCases: dataset.toolCases.length,
    memoryCases: dataset.memoryCases.length,
    pairs: dataset.haystack.reduce((count, batch) => count + batch.pairs.length, 0),
  };
}

export const generateCommand: CliCommand = (context) =>
  addDatasetOptions(new Command("generate"))
    .description("write the dataset of a seed: cases, haystack and answer key")
    .requiredOption("--seed <seed>", "any text; the same seed always gives the same dataset")
    .addOption(sizeOption())
    .addOption(benchVersionOption())
    .addOption(pluginOption())
    .option("--out <file>", "write it here, and print a summary (default: print the dataset)")
    .action(async (flags) => {
      const dataset = (await openScorer(flags)).generate(flags);
      const text = (): string => JSON.stringify(dataset, null, 2);
      if (flags.out === undefined) {
        context.finish({ json: dataset, text });
        return;
      }
      await writeOutput(flags.out, `${text()}\n`);
      const summary = summarise(dataset, flags.out);
      context.finish({ json: summary, text: () => generatedView(summary) });
    });
