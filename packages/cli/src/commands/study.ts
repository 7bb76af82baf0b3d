import { Command } from "@commander-js/extra-typings";
import { type Report, type Ruleset, rulesetHash } from "@tallyproof/composite";
import { InputError, type RunSize } from "@tallyproof/core";
import { LATEST_GENERATOR_VERSION } from "@tallyproof/dataset-generator";
import {
  compareAgreement,
  familyStatistics,
  type Label,
  measureAgreement,
  seedNoise,
  studyBenchmark,
} from "@tallyproof/study";
import type { CliCommand, Context, Result } from "../command.js";
import { addDatasetOptions } from "../dataset-options.js";
import { readLabels } from "../files/read-labels.js";
import { numberOption } from "../number-option.js";
import { refuseFlags } from "../refuse-flags.js";
import { benchVersionOption, pluginOption, rulesetOption, sizeOption } from "../run-options.js";
import { openScorer, type RuleFlags, type Scorer } from "../scorer.js";
import { storedReports } from "../stored-reports.js";
import { agreementView, type LabelStudy } from "../views/agreement.js";
import { harnessesView, studyView } from "../views/study.js";

interface StudyFlags extends RuleFlags {
  readonly seeds?: number | undefined;
  readonly size?: RunSize | undefined;
  readonly benchVersion?: number | undefined;
  readonly labels?: string | undefined;
  readonly baseline?: string | undefined;
}

const DEFAULT_SEEDS = 6;
const MAX_SEEDS = 1000;
/** For labels, a name without a version has always meant version 1. */
const LABELS = { generatorVersion: 1 };

function simulated(flags: StudyFlags, scorer: Scorer, context: Context): Result {
  const generatorVersion = flags.benchVersion ?? LATEST_GENERATOR_VERSION;
  const study = studyBenchmark({
    seeds: Array.from({ length: flags.seeds ?? DEFAULT_SEEDS }, (_, index) => String(index + 1)),
    size: flags.size,
    generatorVersion,
    ...scorer.recipe,
    ruleset: scorer.rulesFor({ generatorVersion }),
    onProgress: (done, total) => {
      context.progress("Simulating seeds", done, total);
    },
  });
  return { json: study, text: () => studyView(study) };
}

function real(harnesses: ReadonlyMap<string, readonly Report[]>): Result {
  const reports = [...harnesses.values()].flat();
  const study = {
    ruleset: reports[0]?.ruleset,
    noise: [...harnesses].map(([name, runs]) => ({ name, ...seedNoise(runs) })),
    families: familyStatistics(reports),
  };
  return { json: study, text: () => harnessesView(study) };
}

function labelled(labels: readonly Label[], { baseline }: StudyFlags, scorer: Scorer): Result {
  const measure = (ruleset: Ruleset): LabelStudy => ({
    ruleset: { id: ruleset.id, hash: rulesetHash(ruleset) },
    ...measureAgreement(labels, ruleset),
  });
  const chosen = scorer.rulesFor(LABELS);
  let study = measure(chosen);
  if (baseline !== undefined) {
    const base = scorer.rulesFor(LABELS, baseline);
    const { tags, disagreements, ...tally } = measure(base);
    study = { ...study, baseline: { ...tally, ...compareAgreement(labels, base, chosen) } };
  }
  return { json: study, text: () => agreementView(study) };
}

function checkFlags(runs: readonly string[], flags: StudyFlags): void {
  if (flags.labels === undefined) refuseFlags(flags, ["baseline"], "--labels");
  else if (runs.length > 0)
    throw new InputError("USAGE", "Pass either runs or --labels, not both.");
  const simulating = (flags.seeds ?? flags.size ?? flags.benchVersion) !== undefined;
  if (simulating && (runs.length > 0 || flags.labels !== undefined)) {
    throw new InputError(
      "USAGE",
      "--seeds, --size and --bench-version choose what is simulated. Drop them with runs or --labels.",
    );
  }
}

async function study(
  runs: readonly string[],
  flags: StudyFlags,
  context: Context,
): Promise<Result> {
  checkFlags(runs, flags);
  const scorer = await openScorer(flags);
  if (flags.labels !== undefined) {
    const labels = await readLabels(flags.labels);
    return scorer.guarded(() => labelled(labels, flags, scorer));
  }
  if (runs.length === 0) return scorer.guarded(() => simulated(flags, scorer, context));
  const harnesses = new Map<string, Report[]>();
  for (const path of runs) harnesses.set(path, await storedReports(path, flags, scorer, context));
  return real(harnesses);
}

export const studyCommand: CliCommand = (context) =>
  addDatasetOptions(new Command("study"))
    .description("measure noise, families and cheats, or a ruleset against labelled answers")
    .argument("[runs...]", "study real runs instead of simulated ones: a folder for each harness")
    .option(
      "--seeds <count>",
      `simulate the seeds 1 to this (default: ${DEFAULT_SEEDS})`,
      numberOption("--seeds", { min: 1, max: MAX_SEEDS, integer: true }),
    )
    .addOption(sizeOption())
    .addOption(benchVersionOption())
    .addOption(rulesetOption())
    .addOption(pluginOption())
    .option("--labels <file>", "measure the ruleset against these labelled answers (JSON Lines)")
    .option(
      "--baseline <name>",
      "with --labels: another ruleset, to show what yours fixes and breaks",
    )
    .action(async (runs, flags) => {
      context.finish(await study(runs, flags, context));
    });
