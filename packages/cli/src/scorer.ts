import {
  findRuleset,
  type Report,
  reportFormat,
  type Ruleset,
  type RunSources,
  scoreRun,
} from "@tallyproof/composite";
import {
  type Dataset,
  InputError,
  messageOf,
  type RunSize,
  TallyproofError,
  type Transcript,
} from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import { loadPlugins, type Plugins } from "@tallyproof/validator/plugins";

/** The flags that choose a dataset. */
export interface DatasetFlags {
  readonly seed: string;
  readonly size?: RunSize | undefined;
  readonly benchVersion?: number | undefined;
}

/** The flags that choose the rules. */
export interface RuleFlags {
  readonly ruleset?: string | undefined;
  readonly plugin?: readonly string[] | undefined;
}

/** Generates and scores under the user's flags. Commands share it, so their reports are alike. */
export interface Scorer {
  readonly plugins: Plugins;
  readonly ruleset: Ruleset;
  generate(flags: DatasetFlags): Dataset;
  score(dataset: Dataset, transcript: Transcript, sources?: RunSources): Report;
}

/** A plug-in's mistake is the user's to mend, and must not end up in a stored report. */
function guarded(ruleset: Ruleset, score: () => Report): Report {
  try {
    const report = score();
    reportFormat.validate(report, `The report under ${ruleset.id}`);
    return report;
  } catch (cause) {
    if (cause instanceof TallyproofError) throw cause;
    const message = `A rule of ${ruleset.id} threw: ${messageOf(cause)}. Mend the plug-in.`;
    throw new InputError("PLUGIN_FAILED", message, { cause });
  }
}

/** Loads the plug-ins and finds the ruleset. Call it before long work, so that a typo costs none. */
export async function openScorer(flags: RuleFlags): Promise<Scorer> {
  const plugins = await loadPlugins(flags.plugin);
  const { families, tools, rulesets, hashes: pluginHashes } = plugins;
  const ruleset = findRuleset(flags.ruleset ?? "default", rulesets);
  return {
    plugins,
    ruleset,
    generate: ({ seed, size, benchVersion }) =>
      generateDataset({ seed, size, generatorVersion: benchVersion, families, tools }),
    score(dataset, transcript, sources) {
      const score = (): Report => scoreRun(dataset, transcript, { ruleset, pluginHashes, sources });
      return rulesets.includes(ruleset) ? guarded(ruleset, score) : score();
    },
  };
}
