import { join } from "node:path";
import { Command, Option } from "@commander-js/extra-typings";
import { builtInRulesets, type Report, reportFormat, type RunSources } from "@tallyproof/composite";
import { type Dataset, InputError, type Transcript } from "@tallyproof/core";
import {
  convertDittoRun,
  DITTO_SCOPES,
  type DittoRescoreOptions,
  type DittoRun,
  type DittoScope,
} from "@tallyproof/ditto";
import type { Context } from "./command.js";
import { addDatasetOptions } from "./dataset-options.js";
import { readFormat } from "./files/read-input.js";
import { readRun, type SeedFlags } from "./files/read-run.js";
import { benchVersionOption, pluginOption, rulesetOption, sizeOption } from "./run-options.js";
import { openScorer, type RuleFlags, type Scorer } from "./scorer.js";
import { plural } from "./terminal/text.js";

/** The flags of a command that scores stored files. */
export interface ScoringFlags extends SeedFlags, RuleFlags {
  readonly scope?: DittoScope | undefined;
}

/** A run that one of our rulesets has scored. */
export interface ScoredRun {
  readonly dataset: Dataset;
  readonly transcript: Transcript;
  readonly report: Report;
}

/** A run in our formats, and what scores it. */
export interface OurJob extends Omit<ScoredRun, "report"> {
  readonly scorer: Scorer;
  readonly sources: RunSources | undefined;
  /** Its dataset was made of Ditto's artifact, and no seed of ours gives it. */
  readonly isConverted?: boolean;
}

/** A Ditto run, and which of Ditto's rules the user chose for it. */
export interface DittoJob {
  readonly ditto: DittoRun;
  readonly options: DittoRescoreOptions;
}

const DITTO_RULESET = /^ditto(-july(?:@1)?)?$/;

/** A command with the arguments and flags that name a stored run and its rules. */
export function scoringCommand(
  name: string,
): Command<[string, string | undefined], Pick<ScoringFlags, keyof ScoringFlags>> {
  const scope = new Option("--scope <scope>", "for Ditto's files: where it ran (default: scored)");
  return addDatasetOptions(new Command(name))
    .usage("[options] (DATASET TRANSCRIPT | RUN_FOLDER | --seed SEED TRANSCRIPT)")
    .argument("<dataset>", "a dataset or a Ditto artifact, gzipped or not; or a run's folder")
    .argument("[transcript]", "the transcript of the run")
    .option("--seed <seed>", "generate the dataset from this seed, and pass only the transcript")
    .addOption(sizeOption("the transcript's"))
    .addOption(benchVersionOption("the transcript's"))
    .addOption(rulesetOption("; for Ditto's files also ditto (their default) or ditto-july"))
    .addOption(pluginOption())
    .addOption(scope.choices(DITTO_SCOPES));
}

/** Reads a run, and finds whose rules apply to it. */
export async function openJob(
  paths: readonly [string, (string | undefined)?],
  flags: ScoringFlags,
  context: Context,
): Promise<OurJob | DittoJob> {
  const dittoRules = DITTO_RULESET.exec(flags.ruleset ?? "");
  const scorer = await openScorer(dittoRules ? { plugin: flags.plugin } : flags);
  const run = await readRun(paths, flags, scorer);
  if ("ditto" in run && (dittoRules || flags.ruleset === undefined)) {
    return { ...run, options: { scope: flags.scope ?? "scored", july: Boolean(dittoRules?.[1]) } };
  }
  if (dittoRules || flags.scope !== undefined) {
    const flag = dittoRules ? `--ruleset ${dittoRules[0]}` : "--scope";
    throw new InputError("USAGE", `${flag} is for Ditto's files under Ditto's rules. Drop it.`);
  }
  if (!("ditto" in run)) return { ...run, scorer };
  const { dataset, transcript, leftOut } = convertDittoRun(run.ditto);
  if (leftOut.length > 0) {
    context.note(`Left out ${plural(leftOut.length, "case")} of small talk, with no right answer.`);
  }
  return { dataset, transcript, scorer, sources: run.ditto.sources, isConverted: true };
}

/** Reads a run and scores it, unless Ditto's own rules apply: those may need a published report. */
export async function scoreFiles(
  paths: readonly [string, (string | undefined)?],
  flags: ScoringFlags,
  context: Context,
): Promise<ScoredRun | DittoJob> {
  const job = await openJob(paths, flags, context);
  if ("ditto" in job) return job;
  const { dataset, transcript, sources, scorer } = job;
  return { dataset, transcript, report: scorer.score(dataset, transcript, sources) };
}

/** The flags, with the built-in rules that a run's folder was scored by unless they name others. */
export async function withStoredRules(path: string, flags: ScoringFlags): Promise<ScoringFlags> {
  if (flags.ruleset !== undefined) return flags;
  // The path may be no folder, and a folder's report is not needed to score it.
  const stored = await readFormat(reportFormat, join(path, "report.json")).catch(() => undefined);
  return { ...flags, ruleset: builtInRulesets.find(({ id }) => id === stored?.ruleset.id)?.id };
}
