import { type CaseSelection, datasetFormat, InputError, type RunSize } from "@tallyproof/core";

import {
  generateDataset,
  packFormat,
  packHash,
  publicPack,
  type WordingPack,
} from "@tallyproof/dataset-generator";
import type { Assets, HarnessExtensions } from "@tallyproof/ledger";
import { isMostlyPublic } from "./published-wording.js";

interface CaseParams {
  readonly size: RunSize;
  readonly generatorVersion: number;
  readonly pack?: string | undefined;
  readonly selection?: CaseSelection | undefined;
}

interface CaseTerms extends CaseParams {
  readonly asset?: "pack" | "dataset" | undefined;
  /** The pack has a hash of its own, but the wording of the public one. */
  readonly published?: true | undefined;
  readonly extensions: readonly string[];
}

function findPack(
  wanted: string | undefined,
  packs: readonly WordingPack[] = [],
): WordingPack | undefined {
  if (wanted === undefined && packs.length === 0) return undefined;
  const known = [...packs, publicPack()];
  const found = known.find((pack) => pack.name === wanted || packHash(pack) === wanted);
  if (found) return found;
  const names = known.map(({ name }) => name).join(", ");
  const message =
    wanted === undefined
      ? `A pack is at hand, but the harness challenge's params name none. Give its name as "pack", or "practice" for the public one.`
      : `There is no pack ${JSON.stringify(wanted)}. Choose from ${names}, or pass the plug-in that has it.`;
  throw new InputError("UNKNOWN_PACK", message);
}

function sourceAsset({ pack }: CaseParams, assets: Assets): CaseTerms["asset"] {
  const [name, ...others] = Object.keys(assets);
  if (name === undefined) return undefined;
  const isOnlySource = others.length === 0 && pack === undefined;
  if (isOnlySource && (name === "pack" || name === "dataset")) return name;
  const problem =
    'The harness challenge takes one asset, "pack" or "dataset", and then no pack in its params';
  throw new InputError("INVALID_FIELD", `${problem}.`);
}

/** The terms that say which cases a run gets. They hold nothing of an asset, which may be sealed. */
export function caseTerms(
  params: CaseParams,
  assets: Assets,
  { packs, families, tools }: HarnessExtensions,
): CaseTerms {
  const asset = sourceAsset(params, assets);
  if (asset === "dataset") {
    const { size, generatorVersion } = datasetFormat.validate(assets.dataset, "The asset dataset");
    return { asset, size, generatorVersion, extensions: [] };
  }
  const pack = asset
    ? packFormat.validate(assets.pack, "The asset pack")
    : findPack(params.pack, packs);
  if (asset && packHash(pack) === packHash()) {
    throw new InputError("INVALID_FIELD", "The asset pack is the public one. Write another.");
  }
  // Generating once shows a wrong version, family or quota now, and not in the middle of a round.
  const { size, generatorVersion, selection: wanted } = params;
  const made = generateDataset({
    seed: "plan",
    size,
    generatorVersion,
    pack,
    selection: wanted,
    families,
    tools,
  });
  const { extensions = [], selection } = made;
  return {
    asset,
    size,
    generatorVersion,
    pack: asset ? undefined : made.pack?.hash,
    published: (pack && packHash(pack) !== packHash() && isMostlyPublic(pack)) || undefined,
    selection,
    extensions,
  };
}
