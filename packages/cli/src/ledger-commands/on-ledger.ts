import { Command } from "@commander-js/extra-typings";
import type { Keeper } from "@tallyproof/validator";
import type { Context, Result } from "../command.js";
import { CONFIG_FILE } from "../project/config.js";
import { requireLedger, withKeeper } from "../project/keep.js";
import { openProject, type Project } from "../project/project.js";

/** Starts a command that writes to the ledger in the folder that it is given first. */
export function ledgerWriter(
  name: string,
  description: string,
  where = "the ledger's public folder",
): Command<[string], { config?: string }> {
  return new Command(name)
    .description(description)
    .argument("<dir>", where)
    .option("--config <file>", `the keeper's config (default: ${CONFIG_FILE})`);
}

/** Does `work` as the ledger's only writer, and prints its result. */
export async function onLedger(
  folder: string,
  flags: { readonly config?: string; readonly mayBeNew?: boolean },
  context: Context,
  work: (keeper: Keeper, project: Project) => Promise<Result>,
): Promise<void> {
  if (!flags.mayBeNew) requireLedger(folder);
  const project = await openProject(flags.config);
  context.finish(await withKeeper(project, folder, context, (keeper) => work(keeper, project)));
}
