import type { Dataset } from "@tallyproof/core";
import {
  type CustomTool,
  type Family,
  generateDataset,
  GENERATOR_VERSIONS,
} from "@tallyproof/dataset-generator";

export interface Ingredients {
  readonly families?: readonly Family[];
  readonly tools?: readonly CustomTool[];
}

export function regenerateDataset(
  {
    seed,
    size,
    generatorVersion,
    extensions = [],
  }: Pick<Dataset, "seed" | "size" | "generatorVersion" | "extensions">,
  { families = [], tools = [] }: Ingredients,
): Dataset | undefined {
  if (
    !GENERATOR_VERSIONS.includes(generatorVersion) ||
    families.length + tools.length < extensions.length
  )
    return undefined;
  return generateDataset({
    seed,
    size,
    generatorVersion,
    ...(extensions.length > 0 && { families, tools }),
  });
}
