import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@tallyproof/core";
import { LEDGER_FILE } from "@tallyproof/ledger";
import { type Keeper, openFolderStore, openKeeper } from "@tallyproof/validator";
import { checkOutside } from "@tallyproof/validator/internal";
import type { Context } from "../command.js";
import type { Project } from "./project.js";

/** Refuses a folder that holds no ledger, before anything is written there. */
export function requireLedger(folder: string): void {
  if (existsSync(join(folder, LEDGER_FILE))) return;
  throw new InputError(
    "NO_LEDGER",
    `${folder} has no ${LEDGER_FILE}. Pass the --out folder of a round.`,
  );
}

/** Does `work` as the only writer of the ledger in `folder`. */
export async function withKeeper<Result>(
  { config, path }: Project,
  folder: string,
  context: Context,
  work: (keeper: Keeper) => Promise<Result>,
): Promise<Result> {
  const secrets = [...config.keys, config.submissions, config.tasks ?? []].flat();
  for (const secret of secrets) checkOutside(folder, path(secret));
  const store = await openFolderStore({
    publicFolder: folder,
    privateFolder: path(config.private),
  });
  try {
    if (store.tornLineFile !== undefined) {
      context.note(
        `The ledger's last line was unfinished. It is set aside in ${store.tornLineFile}.`,
      );
    }
    return await work(await openKeeper(store));
  } finally {
    await store.close();
  }
}
