import {
  findRuleset,
  type Report,
  reportFormat,
  type Ruleset,
  rulesetFor,
  type RunSources,
  scoreRun,
} from "@tallyproof/composite";
import {
  type Dataset,
  InputError,
  type RunSize,
  TallyproofError,
  type Transcript,
} from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import {
  generateDataset,
  type GenerateOptions,
  LATEST_GENERATOR_VERSION,
  packFormat,
} from "@tallyproof/dataset-generator";
import {
  type RunToVerify,
  type RunVerification,
  verifyRun,
  type VerifyRunOptions,
} from "@tallyproof/study";
import type { Plugins } from "@tallyproof/validator/plugins";
import { type DatasetChoice, selectionOf } from "./dataset-options.js";
import { readFormat } from "./files/read-input.js";
import { openPlugins } from "./open-plugins.js";

/** The flags that choose a dataset. */
export interface DatasetFlags {
  readonly seed: string;
  readonly size?: RunSize | undefined;
  readonly benchVersion?: number | undefined;
}

/** The flags that choose the rules. */
export interface RuleFlags extends DatasetChoice {
  readonly ruleset?: string | undefined;
  readonly plugin?: readonly string[] | undefined;
}

/** Generates and scores under the user's flags. Commands share it, so their reports are alike. */
export interface Scorer {
  readonly plugins: Plugins;
  /** What the flags and plug-ins choose of every dataset. */
  readonly recipe: Pick<GenerateOptions, "pack" | "selection" | "families" | "tools">;
  /** The rules that the flags name for such a dataset, or else its own. */
  rulesFor(dataset: Parameters<typeof rulesetFor>[0]): Ruleset;
  generate(flags: DatasetFlags): Dataset;
  score(dataset: Dataset, transcript: Transcript, sources?: RunSources): Report;
  verify(
    run: RunToVerify,
    options: Pick<VerifyRunOptions, "sources" | "trustDataset">,
  ): RunVerification;
}

/** A plug-in's mistake is the user's to mend. */
export function guarded<Value>(rules: string, work: () => Value): Value {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof TallyproofError) throw cause;
    const message = `A rule of ${rules} threw: ${messageOf(cause)}. Mend the plug-in.`;
    throw new InputError("PLUGIN_FAILED", message, { cause });
  }
}

/** Loads the plug-ins and finds the ruleset. Call it before long work, so that a typo costs none. */
export async function openScorer(flags: RuleFlags): Promise<Scorer> {
  const { plugin, ruleset: name } = flags;
  const plugins = await openPlugins(plugin);
  const { families, tools, rulesets, hashes: pluginHashes } = plugins;
  const pack = flags.pack === undefined ? undefined : await readFormat(packFormat, flags.pack);
  const packs = [...plugins.packs, ...(pack ? [pack] : [])];
  // A plug-in's pack is there to be used, so a lone one needs no flag.
  const recipe = {
    pack: pack ?? (packs.length === 1 ? packs[0] : undefined),
    selection: selectionOf(flags),
    families,
    tools,
  };
  const named = name === undefined ? undefined : findRuleset(name, rulesets);

  const rulesFor: Scorer["rulesFor"] = (dataset) => {
    const own = rulesetFor(dataset);
    if (!named) return own;
    if (named.id === name || rulesets.includes(named)) return named;
    // A built-in name without a version means the version that goes with the dataset.
    return findRuleset(own.id.replace("default", name ?? ""));
  };
  return {
    plugins,
    recipe,
    rulesFor,
    generate: ({ seed, size, benchVersion: generatorVersion = LATEST_GENERATOR_VERSION }) =>
      generateDataset({ seed, size, generatorVersion, ...recipe }),
    score(dataset, transcript, sources) {
      const ruleset = rulesFor(dataset);
      const score = (): Report => scoreRun(dataset, transcript, { ruleset, pluginHashes, sources });
      if (!rulesets.includes(ruleset)) return score();
      const report = guarded(ruleset.id, score);
      // What a plug-in gives must not end up in a stored report that nobody can read.
      reportFormat.validate(report, `The report under ${ruleset.id}`);
      return report;
    },
    verify(run, options) {
      const ruleset = named && rulesFor(run.dataset ?? run.transcript);
      const verify = (): RunVerification =>
        verifyRun(run, { ...options, ruleset, rulesets, packs, families, tools, pluginHashes });
      return rulesets.length === 0 ? verify() : guarded("a plug-in", verify);
    },
  };
}
