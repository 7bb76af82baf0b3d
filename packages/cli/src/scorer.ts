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
  /** What the flags and plug-ins choose of every dataset. */
  readonly recipe: Pick<GenerateOptions, "pack" | "selection" | "families" | "tools">;
  /** The rules of this name (default: `--ruleset`) for such a dataset, or else its own. */
  rulesFor(dataset: Parameters<typeof rulesetFor>[0], name?: string): Ruleset;
  /** Does `work`. With a plug-in's rules loaded, an error that is not ours is the user's to mend. */
  guarded<Value>(work: () => Value): Value;
  generate(flags: DatasetFlags): Dataset;
  score(dataset: Dataset, transcript: Transcript, sources?: RunSources): Report;
  verify(
    run: RunToVerify,
    options: Pick<VerifyRunOptions, "sources" | "trustDataset">,
  ): RunVerification;
}

/** Loads the plug-ins and finds the ruleset. Call it before long work, so that a typo costs none. */
export async function openScorer(flags: RuleFlags): Promise<Scorer> {
  const plugins = await openPlugins(flags.plugin);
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
  if (flags.ruleset !== undefined) findRuleset(flags.ruleset, rulesets);

  const rulesFor: Scorer["rulesFor"] = (dataset, name = flags.ruleset) => {
    const own = rulesetFor(dataset);
    if (name === undefined) return own;
    const named = findRuleset(name, rulesets);
    if (named.id === name || rulesets.includes(named)) return named;
    // A built-in name without a version means the version that goes with the dataset.
    return findRuleset(own.id.replace("default", name));
  };
  function guarded<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (cause) {
      if (cause instanceof TallyproofError || rulesets.length === 0) throw cause;
      const message = `A plug-in's rule threw: ${messageOf(cause)}. Mend the plug-in.`;
      throw new InputError("PLUGIN_FAILED", message, { cause });
    }
  }
  return {
    recipe,
    rulesFor,
    guarded,
    generate: ({ seed, size, benchVersion: generatorVersion = LATEST_GENERATOR_VERSION }) =>
      generateDataset({ seed, size, generatorVersion, ...recipe }),
    score(dataset, transcript, sources) {
      const ruleset = rulesFor(dataset);
      const options = { ruleset, pluginHashes, sources };
      const report = guarded(() => scoreRun(dataset, transcript, options));
      // What a plug-in gives must not end up in a stored report that nobody can read.
      if (rulesets.includes(ruleset))
        reportFormat.validate(report, `The report under ${ruleset.id}`);
      return report;
    },
    verify(run, options) {
      const ruleset =
        flags.ruleset === undefined ? undefined : rulesFor(run.dataset ?? run.transcript);
      return guarded(() =>
        verifyRun(run, { ...options, ruleset, rulesets, packs, families, tools, pluginHashes }),
      );
    },
  };
}
