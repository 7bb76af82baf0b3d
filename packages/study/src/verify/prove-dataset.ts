import type { RunCheck } from "@tallyproof/composite";
import { type Dataset, hashJson, type Transcript } from "@tallyproof/core";
import { type Ingredients, regenerateDataset } from "@tallyproof/dataset-generator";
import { isAsImported } from "../import/seed.js";

export type DatasetDoubt = RunCheck<"dataset-edited" | "dataset-not-at-hand">;

/** The dataset to score with, if there is one, and why it may not be the seed's. */
export interface DatasetProof {
  readonly dataset: Dataset | undefined;
  readonly doubt?: DatasetDoubt;
}

function edited(explanation: string): DatasetDoubt {
  return { status: "differs", reason: "dataset-edited", explanation, differences: [] };
}

function notAtHand(explanation: string): DatasetDoubt {
  return { status: "not-checked", reason: "dataset-not-at-hand", explanation, differences: [] };
}

function proveImported(dataset: Dataset | undefined): DatasetProof {
  if (!dataset)
    return { dataset, doubt: notAtHand("The dataset was imported. Pass its file too.") };
  const isIntact = isAsImported(dataset);
  if (isIntact) return { dataset };
  return isIntact === false
    ? { dataset, doubt: edited("The dataset was edited after it was imported.") }
    : {
        dataset,
        doubt: notAtHand("The dataset was neither generated nor imported, so nothing proves it."),
      };
}

/**
 * Holds a run's dataset against its seed. An answer key that the seed does not give could have been
 * written to fit the answers, and the cases that were missed could have been left out.
 *
 * @param lacksPlugin The run used a plug-in that is not at hand, which may have added cases.
 */
export function proveDataset(
  transcript: Transcript,
  given: Dataset | undefined,
  atHand: Ingredients,
  lacksPlugin: boolean,
): DatasetProof {
  const { seed, size, generatorVersion, datasetHash } = transcript;
  if (generatorVersion === 0) return proveImported(given);
  const made = regenerateDataset(given ?? { seed, size, generatorVersion }, atHand);
  if (made && hashJson(made) === datasetHash) return { dataset: given ?? made };

  // Only the dataset's file names its pack, its quotas and what a plug-in added.
  const isWholeRecipe =
    given !== undefined ||
    (generatorVersion < 3 && !atHand.families?.length && !atHand.tools?.length);
  const doubt =
    made && isWholeRecipe && !lacksPlugin
      ? edited("The dataset is not the one that its seed gives.")
      : notAtHand(
          `The dataset cannot be made from its seed: it was edited, or needs ${given ? "" : "its own file, "}a wording pack, a plug-in or a newer release.`,
        );
  return { dataset: given, doubt };
}
