import type { Dataset } from "@tallyproof/core";
import { checkKind, checkObject, checkOptions } from "@tallyproof/core/internal";
import type { CustomTool, Family } from "./family.js";
import { generateDataset } from "./generate.js";
import { packHash } from "./pack/open.js";
import type { WordingPack } from "./pack/pack.js";
import { GENERATOR_VERSIONS } from "./versions.js";

/** What a dataset records of how it was made. A dataset will do as its own recipe. */
export type DatasetRecipe = Pick<
  Dataset,
  "seed" | "size" | "generatorVersion" | "selection" | "extensions"
> & { readonly pack?: { readonly hash: string } };

/** What a recipe may name besides the public pack. Whatever it does not name is passed over. */
export interface Ingredients {
  readonly packs?: readonly WordingPack[];
  readonly families?: readonly Family[];
  readonly tools?: readonly CustomTool[];
}

/**
 * Generates a dataset again from what it records, or gives `undefined` if its version, its pack or
 * one of its added families and tools is not at hand.
 *
 * @example
 * hashJson(regenerateDataset(dataset, { packs: [revealed] })) === hashJson(dataset);
 */
export function regenerateDataset(
  recipe: DatasetRecipe,
  atHand?: Ingredients,
): Dataset | undefined {
  const {
    seed,
    size,
    generatorVersion,
    pack: named,
    selection,
    extensions = [],
  } = checkObject("recipe", recipe);
  const { packs = [], families = [], tools = [] } = checkOptions("atHand", atHand);
  checkKind("extensions", extensions, "a list");
  const listed = <Item extends Family | CustomTool>(noun: string, items: readonly Item[]): Item[] =>
    checkKind(`The ${noun} list`, items, "a list").filter((item) => {
      const { name, version } = checkKind(`A ${noun}`, item, "an object");
      return extensions.includes(`${noun}:${name}@${version}`);
    });
  const added = { families: listed("family", families), tools: listed("tool", tools) };
  const pack =
    named && checkKind("packs", packs, "a list").find((each) => packHash(each) === named.hash);

  const isAtHand =
    GENERATOR_VERSIONS.includes(generatorVersion) &&
    (!named || pack !== undefined || named.hash === packHash()) &&
    added.families.length + added.tools.length >= extensions.length;
  return isAtHand
    ? generateDataset({ seed, size, generatorVersion, pack, selection, ...added })
    : undefined;
}
