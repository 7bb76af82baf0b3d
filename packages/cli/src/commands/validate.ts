import { join } from "node:path";
import { Command } from "@commander-js/extra-typings";
import { InputError, isAddress } from "@tallyproof/core";
import { shortId } from "@tallyproof/ledger/internal";
import { folderShelf, type KeySigner } from "@tallyproof/validator";
import { lockFolder } from "@tallyproof/validator/internal";
import type { CliCommand } from "../command.js";
import { withFollowOptions } from "../files/ledger-folder.js";
import { CONFIG_FILE } from "../project/config.js";
import { openProject, type Project, signerFor, signersOf } from "../project/project.js";
import { sandboxOf, withWorkplace } from "../round/workplace.js";
import {
  addServiceOptions,
  loadService,
  logging,
  nodeOrPractice,
  untilStopped,
} from "../service/unattended.js";

async function validatorOf(project: Project, hotkey: string | undefined): Promise<KeySigner> {
  // Not quoted, in case a secret was passed.
  if (hotkey !== undefined && !isAddress(hotkey))
    throw new InputError("USAGE", "--as takes a validator's SS58 address.");
  if (hotkey !== undefined) return signerFor(project, hotkey, "validator");
  const [only, ...others] = await signersOf(project);
  if (only && others.length === 0) return only;
  const mend = only ? "Say which with --as HOTKEY" : `Add the validator's to "keys"`;
  throw new InputError(
    "NO_KEY",
    `${project.file} has ${only ? "several keys" : "no key"}. ${mend}.`,
  );
}

export const validateCommand: CliCommand = (plain) =>
  addServiceOptions(
    withFollowOptions(new Command("validate"))
      .description("validate unattended: audit a keeper's ledger, do a share, and set the weights")
      .argument("<url>", "where the keeper serves")
      .option("--config <file>", `this validator's config (default: ${CONFIG_FILE})`)
      .option("--owner <address>", "refuse a ledger that this address did not found")
      .option("--as <hotkey>", "which of the config's keys, if it has several"),
    8471,
  ).action(async (url, { config, as, ...flags }) => {
    const context = logging(plain);
    const project = await openProject(config);
    const [validator, node] = [await validatorOf(project, as), await nodeOrPractice(project)];
    const privateFolder = project.path(project.config.private);
    const own = join(privateFolder, `validator-${shortId(validator.address)}`);
    // A keeper's code is a stranger's, whatever its ledger says of practice.
    const choice = { ...flags, sandbox: sandboxOf(project, flags, false) };
    // Two processes with one key would sign conflicting scores.
    const unlock = await lockFolder(own);
    try {
      await withWorkplace(project, choice, context, async ({ onEvent, ...work }) => {
        const service = await (
          await loadService()
        ).runValidator(url, {
          ...flags,
          ...work,
          validator,
          node,
          shelf: folderShelf(privateFolder, { secret: true }),
          cache: flags.cache === false ? undefined : join(own, "cache"),
          fromCheckpoint: flags.checkpoint ?? flags.fromCheckpoint,
          log: context.log,
        });
        await untilStopped(service, context);
      });
    } finally {
      await unlock();
    }
  });
