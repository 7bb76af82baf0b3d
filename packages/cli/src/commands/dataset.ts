import { mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Argument, Command } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import { fileError } from "@tallyproof/sandbox/internal";
import { importBenchmark, PUBLIC_BENCHMARKS, type PublicBenchmark } from "@tallyproof/study";
import type { CliCommand, Context } from "../command.js";
import { streamInput } from "../files/read-input.js";
import { writeOutput } from "../files/write-output.js";
import { prepareFolder } from "../files/write-together.js";
import { type ImportSummary, importView } from "../views/imported.js";

const SUMMARY = "import.json";
const DATASET = /^dataset(-\d+)?\.json$/;

/** Writes each dataset into `draft` as it is made, and names them once their number is known. */
async function importInto(
  draft: string,
  benchmark: PublicBenchmark,
  source: string,
  context: Context,
): Promise<ImportSummary> {
  const made: Omit<ImportSummary["datasets"][number], "file">[] = [];
  const leftOut: ImportSummary["leftOut"][number][] = [];
  const input = streamInput(source, context.interruption());
  for await (const { dataset, questionIds, ...part } of importBenchmark(benchmark, input, {
    source,
  })) {
    leftOut.push(...part.leftOut);
    if (!dataset) continue;
    await writeFile(join(draft, String(made.length)), `${JSON.stringify(dataset)}\n`);
    made.push({ seed: dataset.seed, cases: dataset.memoryCases.length, questionIds });
    context.note(`Made dataset ${made.length}`);
  }
  const nameOf = (at: number): string =>
    made.length === 1 ? "dataset.json" : `dataset-${String(at + 1).padStart(2, "0")}.json`;
  return { benchmark, datasets: made.map((each, at) => ({ file: nameOf(at), ...each })), leftOut };
}

/** An earlier import in `out` stays whole until the new one is. */
async function importFile(
  benchmark: PublicBenchmark,
  source: string,
  out: string,
  context: Context,
): Promise<ImportSummary> {
  await prepareFolder(out, [SUMMARY]);
  const present = await readdir(out);
  const earlier = present.filter((name) => DATASET.test(name));
  if (earlier.length > 0 && !present.includes(SUMMARY)) {
    throw new InputError(
      "BAD_PATH",
      `${out} holds a dataset that was not imported. Name another folder.`,
    );
  }
  const draft = await mkdtemp(join(out, ".import-"));
  try {
    const summary = await importInto(draft, benchmark, source, context);
    if (summary.datasets.length === 0) {
      const why = summary.leftOut[0]?.explanation ?? "";
      throw new InputError(
        "EMPTY_INPUT",
        `${source} has no question that a rule can grade. ${why}`.trim(),
      );
    }
    await writeOutput(join(out, SUMMARY), `${JSON.stringify(summary, null, 2)}\n`);
    for (const name of earlier) await rm(join(out, name));
    for (const [at, { file }] of summary.datasets.entries()) {
      await rename(join(draft, String(at)), join(out, file));
    }
    return summary;
  } catch (cause) {
    throw cause instanceof Error && "syscall" in cause ? fileError("write", out, cause) : cause;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

export const datasetCommand: CliCommand = (context) =>
  new Command("dataset").description("import a public memory benchmark").addCommand(
    new Command("import")
      .description("make datasets of a benchmark's file, for run --dataset")
      .addArgument(new Argument("<benchmark>").choices(PUBLIC_BENCHMARKS))
      .argument("<file>", "its JSON file, of any size, gzipped or not")
      .requiredOption("--out <dir>", `the folder for the datasets and ${SUMMARY}`)
      .action(async (benchmark, file, { out }) => {
        const summary = await importFile(benchmark, file, out, context);
        context.finish({ json: summary, text: () => importView(summary, out) });
      }),
  );
