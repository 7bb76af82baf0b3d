import { InputError } from "@tallyproof/core";
import { latestPolicy, shortId, unrevealedAssets } from "@tallyproof/ledger";
import { revealAsset } from "@tallyproof/validator";
import type { CliCommand } from "../command.js";
import { keyOption, ownerKey } from "./amend.js";
import { ledgerWriter, onLedger } from "./on-ledger.js";

export const revealCommand: CliCommand = (context) =>
  ledgerWriter("reveal", "publish the sealed assets that are out of use, with their evidence")
    .addOption(keyOption())
    .action((folder, flags) =>
      onLedger(folder, flags, context, async (keeper, project) => {
        const retired = unrevealedAssets(keeper.state).filter(({ inUse }) => !inUse);
        if (retired.length === 0) {
          const mend = "Give the config's policy another, and run: tallyproof ledger policy";
          throw new InputError("NOT_FOUND", `No sealed asset is out of use. ${mend}`);
        }
        const owner = await ownerKey(latestPolicy(keeper.state).owner, project, flags.key);
        const revealed: { index: number; name: string; hash: string }[] = [];
        for (const { name, hash } of retired) {
          revealed.push({ index: (await revealAsset(keeper, owner, hash)).index, name, hash });
        }
        const lines = revealed.map(
          ({ index, name, hash }) => `Record ${index} reveals ${name} (${shortId(hash)}).`,
        );
        return { json: { revealed }, text: () => lines.join("\n") };
      }),
    );
