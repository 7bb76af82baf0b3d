import { Command, Option } from "@commander-js/extra-typings";
import { type Dataset, datasetFormat, InputError } from "@tallyproof/core";
import type { HarnessRunOptions } from "@tallyproof/runner";
import { type Responder, simulateRun } from "@tallyproof/study";
import type { CliCommand } from "../command.js";
import { addDatasetOptions, SELECTION_FLAGS } from "../dataset-options.js";
import { readFormat } from "../files/read-input.js";
import { prepareFolder, writeTogether } from "../files/write-together.js";
import { addGatewayOptions, chosenGateway } from "../gateway-option.js";
import { numberOption } from "../number-option.js";
import { refuseFlags } from "../refuse-flags.js";
import { benchVersionOption, pluginOption, rulesetOption, sizeOption } from "../run-options.js";
import { PRACTICE_PORT, PRACTICE_TOKEN, runAtUrl } from "../run/practice.js";
import { runFromPath } from "../run/submission.js";
import { addSandboxOptions } from "../sandbox-option.js";
import { openScorer, type Scorer } from "../scorer.js";
import { reportView } from "../views/report.js";
import { eventView, troubleView } from "../views/run.js";

/** The report comes last, so that it is there only beside the files that it was made from. */
const FILES = ["dataset", "transcript", "report"] as const;
const PRACTICE_FLAGS = [
  "listen",
  "callbackHost",
  "toolPort",
  "gatewayPort",
  "gatewayToken",
] as const;

const SILENT: Responder = { name: "silent", description: "Says nothing.", start: () => ({}) };

const port = (flag: string) => numberOption(flag, { min: 1, max: 65_535, integer: true });

function seconds<Flag extends string>(flag: Flag, description: string) {
  const parse = numberOption(flag, { min: 0.001, max: 1_000_000 });
  const toMilliseconds = (text: string): number => Math.round(parse(text) * 1000);
  return new Option(`${flag} <seconds>` as const, description).argParser(toMilliseconds);
}

function runFlags() {
  const command = addDatasetOptions(new Command("run"))
    .description("score a harness, and write its dataset, transcript and report")
    .option("--harness <url>", "a harness that is already running")
    .option("--submission <path>", "a folder or .tar.gz to build and run in a sandbox")
    .option("--seed <seed>", "any text; the same seed always gives the same dataset")
    .option("--dataset <file>", "run this dataset, such as an imported one, in place of a seed's")
    .requiredOption("--out <dir>", "the folder for dataset.json, transcript.json and report.json")
    .addOption(sizeOption())
    .addOption(benchVersionOption())
    .addOption(rulesetOption())
    .addOption(pluginOption())
    .optionsGroup("Limits:")
    .option(
      "--concurrency <n>",
      "cases at once (default: 4)",
      numberOption("--concurrency", { min: 1, max: 64, integer: true }),
    )
    .addOption(seconds("--case-timeout", "for one case (default: 300)"))
    .addOption(seconds("--seed-timeout", "for one /seed (default: 900)"))
    .addOption(seconds("--health-timeout", "for the harness to get healthy (default: 180)"))
    .addOption(seconds("--run-timeout", "cases not begun by then score 0 (default: none)"))
    .optionsGroup("With --harness:")
    .option("--listen <address>", "where the tool server and gateway listen (default: 127.0.0.1)")
    .option("--callback-host <host>", "this machine's name as the harness sees it")
    .option("--tool-port <n>", "the tool server's port (default: any)", port("--tool-port"))
    .option(
      "--gateway-port <n>",
      `the gateway's port (default: ${PRACTICE_PORT})`,
      port("--gateway-port"),
    )
    .option(
      "--gateway-token <token>",
      `the key that the harness sends (default: ${PRACTICE_TOKEN})`,
    );
  const withModel = addGatewayOptions(command).optionsGroup("With --submission:");
  return addSandboxOptions(withModel).optionsGroup("Options:");
}

type RunFlags = ReturnType<ReturnType<typeof runFlags>["opts"]>;

function targetOf(flags: RunFlags): { url: string } | { path: string } {
  const { harness: url, submission: path } = flags;
  if (flags.upstream === undefined)
    refuseFlags(flags, ["gatewayPort", "gatewayToken"], "--upstream");
  if (url !== undefined && path === undefined) {
    refuseFlags(flags, ["buildNetwork", "buildArg"], "--submission");
    return { url };
  }
  if (path !== undefined && url === undefined) {
    refuseFlags(flags, PRACTICE_FLAGS, "--harness");
    return { path };
  }
  throw new InputError("USAGE", "Pass either --harness URL or --submission DIR.");
}

async function datasetOf(
  { seed, dataset: path, ...flags }: RunFlags,
  scorer: Scorer,
): Promise<Dataset> {
  if (seed !== undefined && path === undefined) return scorer.generate({ ...flags, seed });
  if (path === undefined || seed !== undefined) {
    throw new InputError("USAGE", "Pass either --seed SEED or --dataset FILE.");
  }
  refuseFlags(flags, ["size", "benchVersion", "pack", ...SELECTION_FLAGS], "--seed");
  const dataset = await readFormat(datasetFormat, path);
  if (dataset.toolCases.length + dataset.memoryCases.length === 0) {
    throw new InputError("EMPTY_INPUT", `${path} has no cases.`);
  }
  // A repeated id or a key that the rules cannot read should show now, and not after the run.
  scorer.score(dataset, simulateRun(dataset, SILENT), { dataset: path, transcript: path });
  return dataset;
}

export const runCommand: CliCommand = (context) =>
  runFlags().action(async (flags) => {
    const target = targetOf(flags);
    const scorer = await openScorer(flags);
    const dataset = await datasetOf(flags, scorer);
    const signal = context.interruption();
    const names = FILES.map((file) => `${file}.json`);
    await prepareFolder(flags.out, names);

    const options: HarnessRunOptions = {
      dataset,
      signal,
      gateway: await chosenGateway(flags, context),
      concurrency: flags.concurrency,
      caseTimeoutMs: flags.caseTimeout,
      seedTimeoutMs: flags.seedTimeout,
      healthTimeoutMs: flags.healthTimeout,
      runTimeoutMs: flags.runTimeout,
      onProgress: (done, total) => {
        context.progress("Cases", done, total);
      },
      onEvent: (event) => {
        context.note(eventView(event));
      },
    };
    const transcript = await ("url" in target
      ? runAtUrl(target.url, flags, options, context)
      : runFromPath(target.path, flags, options, context));
    const report = scorer.score(dataset, transcript);

    signal.throwIfAborted();
    const values = { dataset, transcript, report };
    await writeTogether(
      flags.out,
      FILES.map((file) => [`${file}.json`, `${JSON.stringify(values[file], null, 2)}\n`]),
    );
    for (const line of troubleView(transcript)) context.note(line);
    context.note(`Wrote ${names.join(", ")} in ${flags.out}`);
    context.finish({ json: report, text: () => reportView(report) });
  });
