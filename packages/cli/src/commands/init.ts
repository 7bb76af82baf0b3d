import { existsSync } from "node:fs";
import { join } from "node:path";
import { Command } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import { newKeyFile } from "@tallyproof/validator";
import type { CliCommand } from "../command.js";
import { CONFIG_FILE } from "../project/config.js";
import { bundledMiner } from "../scaffold/miners.js";
import { PROJECT_ENTRIES, scaffold } from "../scaffold/scaffold.js";

const NEXT_STEPS = `  tallyproof round --out public    score the two example miners
  tallyproof verify public         recompute the ledger, as anyone can`;

export const initCommand: CliCommand = (context) =>
  new Command("init")
    .description("start a subnet project: a commented config, keys, a starter kit and two miners")
    .argument("[dir]", "where to write it", ".")
    .action(async (folder) => {
      const taken = PROJECT_ENTRIES.map((name) => join(folder, name)).find((path) =>
        existsSync(path),
      );
      if (taken !== undefined) {
        throw new InputError(
          "NOT_EMPTY",
          `${taken} exists, and init overwrites nothing. Use a new folder.`,
        );
      }
      const miners = [
        await bundledMiner("champion", "first-miner"),
        await bundledMiner("challenger", "second-miner"),
      ];
      const addresses = await scaffold(folder, {
        subnet: { name: "my-subnet", netuid: 1 },
        miners,
        keyFile: () => newKeyFile(),
      });
      const config = join(folder, CONFIG_FILE);
      context.finish({
        json: { config, addresses },
        text: () =>
          `Wrote a practice subnet. Its rules are in ${config}. In that folder:\n\n${NEXT_STEPS}`,
      });
    });
