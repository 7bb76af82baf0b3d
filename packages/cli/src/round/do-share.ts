import { join } from "node:path";
import { InputError, isAddress } from "@tallyproof/core";
import { latestPolicy, openDuties } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import { folderShelf, openLedgerFolder, runShare } from "@tallyproof/validator";
import { checkOutside, lockFolder } from "@tallyproof/validator/internal";
import type { Context } from "../command.js";
import { isUrl, readState } from "../files/ledger-folder.js";
import { leftOutNotes, stockSources } from "../project/inbox.js";
import { type Project, signerFor } from "../project/project.js";
import { plural } from "../terminal/text.js";
import { sandboxOf, withWorkplace, type WorkFlags } from "./workplace.js";
import { writeBundles } from "./write-bundles.js";

/** The flags of `round --as`. */
export interface ShareFlags extends WorkFlags {
  readonly as: string;
  readonly bundle?: string;
}

/** What one validator did. There is no bundle if it owed nothing. */
export interface ShareResult {
  readonly validator: string;
  readonly round: number;
  readonly scores: number;
  readonly bundles: readonly string[];
}

/** Does one validator's share of the ledger at `location`, which it only reads. */
export async function doShare(
  project: Project,
  location: string,
  flags: ShareFlags,
  context: Context,
): Promise<ShareResult> {
  // Not quoted, in case a secret was passed.
  if (!isAddress(flags.as)) throw new InputError("USAGE", "--as takes a validator's SS58 address.");
  const validator = await signerFor(project, flags.as, "validator");
  const ledger = await readState(location, {}, context);
  if (!latestPolicy(ledger).validators.includes(flags.as)) {
    const problem = `${shortId(flags.as)} is no validator of this ledger`;
    throw new InputError("NOT_A_VALIDATOR", `${problem}. Its owner must add it to the policy.`);
  }
  // No practice round can follow a real one.
  const practice = ledger.rounds.length === 0 || ledger.rounds.at(-1)?.chain.practice === true;
  const choice = { ...flags, sandbox: sandboxOf(project, flags, practice) };
  const round = ledger.rounds.length;
  const path = flags.bundle ?? project.path(`bundles/round-${round}-${shortId(flags.as)}.json`);
  const privateFolder = project.path(project.config.private);
  if (!isUrl(location)) for (const secret of [path, privateFolder]) checkOutside(location, secret);

  // Two processes with one key would sign conflicting scores.
  const unlock = await lockFolder(join(privateFolder, `validator-${shortId(flags.as)}`));
  try {
    const shelf = folderShelf(privateFolder, { secret: true });
    const own = openDuties(ledger).filter(({ claim }) => claim.validator === flags.as);
    const wanted = new Set(own.map(({ submission }) => submission.sourceHash));
    for (const line of leftOutNotes(await stockSources(project, shelf, wanted))) context.note(line);
    const { readObject } = await openLedgerFolder(location);
    const { bundle, faults } = await withWorkplace(project, choice, context, (work) =>
      runShare(ledger, { ...work, validator, shelf, readObject }),
    );

    const scores = bundle.scores.length;
    const bundles = await writeBundles(path, bundle);
    for (const error of faults.values()) {
      if (scores > 0)
        context.note(`Wrote ${plural(scores, "finished score")} to ${bundles.join(", ")}.`);
      throw error;
    }
    return { validator: flags.as, round, scores, bundles };
  } finally {
    await unlock();
  }
}
