import {
  builtInRulesets,
  compareReports,
  type Report,
  type Ruleset,
  rulesetFor,
  rulesetHash,
  type RunCheck,
  type RunSources,
  scoreRun,
} from "@tallyproof/composite";
import { checkOf, ofAnotherSeed } from "@tallyproof/composite/internal";
import type { Dataset, Transcript } from "@tallyproof/core";
import { checkKind, checkObject, checkOptions } from "@tallyproof/core/internal";
import type { Ingredients } from "@tallyproof/dataset-generator";
import { proveDataset } from "./prove-dataset.js";

/** The files of a run, as their formats parse them. */
export interface RunToVerify {
  readonly transcript: Transcript;
  /** The claim. Without one the run is scored, and its dataset is still held against its seed. */
  readonly report?: Report | undefined;
  /** Needed if it was imported, or made with a pack, quotas or a plug-in. */
  readonly dataset?: Dataset | undefined;
}

/** What is at hand besides the built-in rules and wording. Nothing in a report loads code. */
export interface VerifyRunOptions extends Ingredients {
  readonly rulesets?: readonly Ruleset[];
  /** The SHA-256 of each plug-in file from which the rulesets, families and tools came. */
  readonly pluginHashes?: readonly string[];
  /** Insists on these rules. Default: those that the report names. */
  readonly ruleset?: Ruleset | undefined;
  /** Believes the dataset, for a caller who made it or had it from a source of their own. */
  readonly trustDataset?: boolean | undefined;
  readonly sources?: RunSources | undefined;
}

/** What {@link verifyRun} found. */
export interface RunVerification extends RunCheck<
  | "matches"
  | "report-differs"
  | "other-run"
  | "dataset-edited"
  | "dataset-not-at-hand"
  | "rules-not-at-hand"
  | "no-report"
> {
  /** Absent when the rules or the dataset are not at hand. */
  readonly recomputed?: { readonly report: Report; readonly dataset: Dataset };
  /** Whether the dataset is the one that the seed stands for, or was believed. */
  readonly isDatasetProved: boolean;
}

/** What the maker of a true run was free to choose besides the seed, and a report does not show. */
function caveatOn({ generatorVersion, seed, selection }: Dataset): string {
  if (generatorVersion === 0) {
    return ` The dataset was imported: import it yourself, and see that its seed is ${seed}.`;
  }
  return selection
    ? ` The dataset has only the cases that its maker chose: ${JSON.stringify(selection)}.`
    : "";
}

/** The rules that a report names, if they are at hand. */
function rulesetOf({ ruleset: named }: Report, others: readonly Ruleset[]): Ruleset | undefined {
  const alike = [...builtInRulesets, ...others].filter((each) => rulesetHash(each) === named.hash);
  return alike.find(({ id }) => id === named.id) ?? alike[0];
}

/**
 * Says whether a report is true: whether the seed gives the dataset, and the dataset, the transcript
 * and the report's own rules give every figure and verdict in it.
 *
 * It cannot show that the transcript came from running a submission, or that the seed was fairly
 * chosen. An imported dataset's seed is its hash: import the benchmark yourself, and compare.
 *
 * @throws {@link InputError} if the transcript is not of the dataset, as `scoreRun` does.
 * @example
 * verifyRun({ transcript, report }).status; // "holds", "differs" or "not-checked"
 */
export function verifyRun(run: RunToVerify, options?: VerifyRunOptions): RunVerification {
  const { transcript, report: published, dataset: given } = checkObject("run", run);
  checkKind("run.transcript", transcript, "an object");
  const {
    rulesets = [],
    pluginHashes = [],
    ruleset: chosen,
    trustDataset,
    sources,
    ...atHand
  } = checkOptions("options", options);
  if (published) checkKind("run.report.ruleset", published.ruleset, "an object");
  const named = checkKind("run.report.pluginHashes", published?.pluginHashes ?? [], "a list");
  const lacksPlugin = named.some((hash) => !pluginHashes.includes(hash));

  const { dataset, doubt } =
    trustDataset && given
      ? { dataset: given }
      : proveDataset(transcript, given, atHand, lacksPlugin);
  const ruleset =
    chosen ??
    (published
      ? rulesetOf(published, lacksPlugin ? [] : rulesets)
      : rulesetFor(dataset ?? transcript));
  const report =
    dataset && ruleset && scoreRun(dataset, transcript, { ruleset, sources, pluginHashes: named });
  const found = { isDatasetProved: !doubt, ...(report && { recomputed: { report, dataset } }) };

  if (published && published.seed !== transcript.seed) {
    return { ...ofAnotherSeed(transcript.seed, published.seed), ...found };
  }
  const isFigure = ({ field }: { field: string }): boolean => !/(^|\.)explanation$/.test(field);
  const compared =
    report && published && checkOf(compareReports(report, published).filter(isFigure));
  if (compared?.status === "differs") return { ...compared, ...found };
  const verdict = doubt ?? compared;
  if (verdict?.status === "holds" && dataset) {
    return { ...verdict, explanation: verdict.explanation + caveatOn(dataset), ...found };
  }
  if (verdict) return { ...verdict, ...found };

  const [reason, explanation] = published
    ? ([
        "rules-not-at-hand",
        `The ruleset ${published.ruleset.id} is not at hand. It needs the very plug-in that the report names, or a newer release.`,
      ] as const)
    : (["no-report", "There is no report to compare with."] as const);
  return { status: "not-checked", reason, explanation, differences: [], ...found };
}
