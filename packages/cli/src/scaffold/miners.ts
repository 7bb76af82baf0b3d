import { decodeText, encodeText, type SourceFile } from "@tallyproof/core";
import { readSubmission } from "@tallyproof/sandbox";
import { assetPath } from "../assets.js";

/** A submission that comes with the CLI. */
export interface BundledMiner {
  readonly name: string;
  /** What it adds to the starter kit, or puts in place of the kit's files. */
  readonly ownFiles: readonly SourceFile[];
}

/** One of the miners in `assets/miners`. */
export async function bundledMiner(asset: string, name = asset): Promise<BundledMiner> {
  return { name, ownFiles: (await readSubmission(assetPath(`miners/${asset}`))).files };
}

/** Another miner's work as a thief would hand it in: no comments, new names, a new layout. */
export function disguisedCopy({ ownFiles }: BundledMiner, name: string): BundledMiner {
  const disguise = (file: SourceFile): SourceFile => {
    const code = decodeText(file.bytes).replace(/^\s*(\/\/|\/\*\*).*\n/gm, "");
    const declared = [...code.matchAll(/^(?:const|function) (\w+)/gm)].map(([, word]) => word);
    const renamed = code.replace(/(?<![\w./"'-])\w+/g, (word) =>
      declared.includes(word) ? `helper${declared.indexOf(word)}` : word,
    );
    return { ...file, bytes: encodeText(renamed.replace(/^ +/gm, "\t")) };
  };
  return { name, ownFiles: ownFiles.map(disguise) };
}
