import { InputError } from "@tallyproof/core";
import { latestPolicy, unrevealedAssets } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { CliCommand } from "../command.js";
import { keyOption, ownerKey } from "./amend.js";
import { asOwner, FOLDER_OR_KEEPER } from "./as-owner.js";
import { ledgerWriter } from "./on-ledger.js";

export const revealCommand: CliCommand = (context) =>
  ledgerWriter(
    "reveal",
    "publish the sealed assets that are out of use, with their evidence",
    FOLDER_OR_KEEPER,
  )
    .addOption(keyOption())
    .action((location, flags) =>
      asOwner(location, flags, context, async (ledger, project) => {
        const retired = unrevealedAssets(ledger.state).filter(({ inUse }) => !inUse);
        if (retired.length === 0) {
          const mend = "Give the config's policy another, and run: tallyproof ledger policy";
          throw new InputError("NOT_FOUND", `No sealed asset is out of use. ${mend}`);
        }
        const owner = await ownerKey(latestPolicy(ledger.state).owner, project, flags.key);
        const revealed: { index: number; name: string; hash: string }[] = [];
        for (const { name, hash } of retired) {
          const { index } = await ledger.sign(owner, { action: "reveal", asset: hash });
          revealed.push({ index, name, hash });
        }
        const lines = revealed.map(
          ({ index, name, hash }) => `Record ${index} reveals ${name} (${shortId(hash)}).`,
        );
        return { json: { revealed }, text: () => lines.join("\n") };
      }),
    );
