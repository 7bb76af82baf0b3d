import { Command } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import type { PageContent } from "@tallyproof/viewer";
import type { CliCommand } from "../command.js";
import { refuseFlags } from "../refuse-flags.js";
import { repeatable } from "../repeatable.js";
import { readNamedSource, readResults } from "../report/content.js";
import { writePage } from "../report/write-page.js";

interface CompareFlags {
  readonly compare?: readonly string[];
  readonly starter?: readonly string[];
}

async function readPair(flags: CompareFlags): Promise<PageContent["compare"]> {
  if (!flags.compare) {
    refuseFlags(flags, ["starter"], "--compare");
    return undefined;
  }
  const [a, b, third] = flags.compare;
  if (a === undefined || b === undefined || third !== undefined) {
    throw new InputError("USAGE", "--compare takes two submissions. Put any PATH before it.");
  }
  return {
    a: await readNamedSource(a),
    b: await readNamedSource(b),
    starters: await Promise.all((flags.starter ?? []).map(readNamedSource)),
  };
}

export const reportCommand: CliCommand = (context) =>
  new Command("report")
    .description("write one HTML file that shows a ledger or a run, and recomputes it")
    .argument(
      "[path...]",
      "a ledger's folder or URL, a run's folder, or a run's files, Ditto's too (default: none, for a viewer that takes dropped files)",
    )
    .requiredOption("--out <file>", "where to write the page")
    .option("--compare <submissions...>", "put two submissions inside, sources and all")
    .option(
      "--starter <path>",
      "a revision of the starter kit to subtract from them; repeatable",
      repeatable,
    )
    .action(async (paths, { out, ...flags }) => {
      const compare = await readPair(flags);
      const isEmpty = paths.length === 0 && !compare;
      const page = await writePage(
        out,
        isEmpty ? undefined : { ...(await readResults(paths)), compare },
      );
      if (compare) context.note("The page holds both submissions' source code.");
      context.finish({ json: page, text: () => `Open ${page.file} in a browser.` });
    });
