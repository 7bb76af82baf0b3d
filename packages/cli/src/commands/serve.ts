import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { latestPolicy } from "@tallyproof/ledger";
import { keeperOf } from "@tallyproof/ledger/internal";
import type { FeeCheck } from "@tallyproof/service";
import type { CliCommand } from "../command.js";
import { countOption, numberOption } from "../number-option.js";
import { CONFIG_FILE } from "../project/config.js";
import { admitInbox, leftOutNotes } from "../project/inbox.js";
import { withKeeper } from "../project/keep.js";
import { openProject, signerFor, signersOf } from "../project/project.js";
import { readResults } from "../report/content.js";
import { foundOrCheckPolicy } from "../round/keep-round.js";
import { sandboxOf, withWorkplace } from "../round/workplace.js";
import {
  addServiceOptions,
  loadService,
  logging,
  nodeOrPractice,
  untilStopped,
} from "../service/unattended.js";

async function loadFee(path: string): Promise<FeeCheck> {
  const loaded = (await import(pathToFileURL(resolve(path)).href).catch((cause: unknown) => {
    throw new InputError("BAD_PLUGIN", `Could not load ${path}: ${messageOf(cause)}`, { cause });
  })) as { default?: unknown };
  if (typeof loaded.default === "function") return loaded.default as FeeCheck;
  throw new InputError("BAD_PLUGIN", `${path} must export a function by default.`);
}

async function viewerOf(folder: string): Promise<string> {
  const { viewerPage } = await import("@tallyproof/viewer");
  return viewerPage(await readResults([folder]));
}

export const serveCommand: CliCommand = (plain) =>
  addServiceOptions(
    new Command("serve")
      .description("keep a ledger unattended: take uploads and bundles, run rounds, and serve it")
      .argument("[config]", `default: ${CONFIG_FILE}`)
      .requiredOption("--out <dir>", "the ledger's public folder")
      .option(
        "--round-minutes <n>",
        "from one round's opening to the next (default: 60)",
        numberOption("--round-minutes", { min: 0 }),
      )
      .option(
        "--max-upload-bytes <n>",
        "of a .tar.gz (default: 20 MiB)",
        countOption("--max-upload-bytes"),
      )
      .option(
        "--uploads-per-hour <n>",
        "for each hotkey (default: 6)",
        countOption("--uploads-per-hour"),
      )
      .option("--fee <file>", "a module whose default export says whether an upload is paid for"),
    8470,
  ).action(async (config, { out, fee: feeFile, ...flags }) => {
    const context = logging(plain);
    const project = await openProject(config);
    const node = await nodeOrPractice(project);
    const fee = feeFile === undefined ? undefined : await loadFee(feeFile);
    // In practice any key may upload, so with --host the code is a stranger's.
    const isPractice = node === "practice" && flags.host === undefined;
    const choice = { ...flags, sandbox: sandboxOf(project, flags, isPractice) };
    await withWorkplace(project, choice, context, ({ onEvent, onTimeMended, ...work }) =>
      withKeeper(project, out, context, async (keeper) => {
        await foundOrCheckPolicy(project, keeper, work, context);
        const { leftOut } = await admitInbox(project, keeper);
        for (const line of leftOutNotes(leftOut)) context.note(line);
        const service = await (
          await loadService()
        ).serveLedger(keeper, {
          ...flags,
          ...work,
          node,
          fee,
          signer: await signerFor(project, keeperOf(latestPolicy(keeper.state)), "the keeper"),
          validators: await signersOf(project),
          publicFolder: out,
          privateFolder: project.path(project.config.private),
          viewer: () => viewerOf(out),
          log: context.log,
        });
        await untilStopped(service, context);
      }),
    );
  });
