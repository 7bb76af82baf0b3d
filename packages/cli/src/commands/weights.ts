import { Command } from "@commander-js/extra-typings";
import { InputError, parseJson, validate } from "@tallyproof/core";
import {
  type Burn,
  explainMiner,
  mechanismFromConfig,
  type PayloadResult,
  type PayloadTarget,
  type Weighing,
  weightsPayload,
} from "@tallyproof/incentive";
import * as z from "zod";
import { checkSendFlags, sendLedgerWeights, sendWeighing } from "../chain/send.js";
import type { CliCommand } from "../command.js";
import { readInput } from "../files/read-input.js";
import { readLedgerOrFile, withFollowOptions } from "../files/ledger-folder.js";
import { writeOutput } from "../files/write-output.js";
import { chooseConfig, mechanismOptions } from "../mechanism-options.js";
import { numberOption } from "../number-option.js";
import { refuseFlags } from "../refuse-flags.js";
import { pluginOption } from "../run-options.js";
import { weighOwnLedger } from "../scores/ledger-weights.js";
import { parseScores, UNNAMED_BURN_HOTKEY } from "../scores/read-scores.js";
import { paragraphs } from "../terminal/text.js";
import { minerView } from "../views/miner.js";
import { payloadView, weighingView } from "../views/weighing.js";

const ROWS_SHOWN = 20;
const UNCHECKED_BURN =
  "Unless the burn's hotkey is the subnet owner's, it is paid. --dry-run checks that.";

export const weightsCommand: CliCommand = (context) =>
  withFollowOptions(new Command("weights"))
    .description("turn scores into weights, and say whom they pay and why")
    .argument("<file>", "a ledger's folder or URL, a JSON or CSV list of scores, or Ditto's ledger")
    .option("--policy <file>", "on a ledger: preview the policy of this config")
    .addOption(mechanismOptions.mechanism)
    .addOption(mechanismOptions.config)
    .addOption(mechanismOptions.set)
    .option(
      "--burn <share>",
      "keep this share from the miners",
      numberOption("--burn", { min: 0, max: 1 }),
    )
    .option("--burn-hotkey <hotkey>", "the subnet owner's hotkey, through which it is burned")
    .option("--now <time>", "weigh as of this time (default: the last in the file)")
    .option(
      "--bench-version <n>",
      "the one version that counts",
      numberOption("--bench-version", { min: 0, integer: true }),
    )
    .option("--hotkeys <file>", "the registered hotkeys, as a JSON list in order of uid")
    .option(
      "--netuid <n>",
      "with --hotkeys or --send: make the chain's payload",
      numberOption("--netuid", { min: 0, max: 65_535, integer: true }),
    )
    .option("--out <file>", "write the chain's payload here")
    .option(
      "--mechid <n>",
      "which of the subnet's mechanisms (default: the policy's, or 0)",
      numberOption("--mechid", { min: 0, max: 15, integer: true }),
    )
    .option(
      "--version-key <n>",
      "for the chain (default: the policy's, or 0)",
      numberOption("--version-key", { min: 0, integer: true }),
    )
    .option("--send", "set the weights on the chain, and wait until they count")
    .option("--dry-run", "show what --send would send")
    .option("--chain <url>", "the node to send to (default: the config's)")
    .option("--key <file>", "the validator's hotkey file (default: the config's)")
    .addOption(pluginOption())
    .option("--no-wait", "with --send: do not wait for the reveal")
    .option("--miner <hotkey>", "explain one miner, with the score that it needs")
    .option("--all", `list more than ${ROWS_SHOWN} challenges and unpaid entries`)
    .action(async (file, options) => {
      const sends = checkSendFlags(options);
      const read = await readLedgerOrFile(file, options, context);
      if (!(read instanceof Uint8Array)) {
        const result = sends
          ? sendLedgerWeights(file, options, context)
          : weighOwnLedger(read, options, context);
        context.finish(await result);
        return;
      }
      if (!sends) checkFlags(options);
      refuseFlags(options, ["policy", "plugin"], "a tallyproof ledger");
      const scores = parseScores(read, file, (message) => {
        context.note(message);
      });
      const config = await chooseConfig(options, scores.config);
      const burn = burnOf(
        options.burn ?? config.burn?.share ?? scores.burnShare,
        options.burnHotkey ?? config.burn?.hotkey,
      );
      const mechanism = mechanismFromConfig({ ...config, burn });
      const when = { now: options.now ?? scores.now, version: options.benchVersion };
      if (sends) {
        const weigh = (hotkeys: string[]): Weighing =>
          mechanism.weigh(scores.entries, { ...when, registered: hotkeys });
        context.finish(await sendWeighing(weigh, options, context));
        return;
      }
      const registered =
        options.hotkeys === undefined ? undefined : await readHotkeys(options.hotkeys);
      const world = { ...when, registered };
      const limit = options.all ? Infinity : ROWS_SHOWN;

      if (options.miner !== undefined) {
        const miner = explainMiner(mechanism, scores.entries, options.miner, world);
        context.finish({ json: miner, text: () => minerView(miner, limit) });
        return;
      }
      const weighing = mechanism.weigh(scores.entries, world);
      const { netuid, mechid: mechanismId, versionKey } = options;
      const chain =
        registered && netuid !== undefined
          ? payloadOf(weighing, { netuid, hotkeys: registered, mechanismId, versionKey })
          : undefined;
      if (chain && weighing.burn) context.note(UNCHECKED_BURN);
      if (chain?.status === "ready" && options.out !== undefined) {
        await writeOutput(options.out, `${JSON.stringify(chain.payload)}\n`);
      }
      context.finish({
        json: { ...weighing, params: mechanism.params, chain },
        text: () => paragraphs(weighingView(weighing, limit), chain && payloadView(chain)),
        failed: chain?.status === "refused",
      });
    });

function checkFlags(flags: {
  hotkeys?: string;
  netuid?: number;
  out?: string;
  miner?: string;
}): void {
  const refuse = (message: string): InputError => new InputError("USAGE", message);
  if (flags.netuid === undefined) {
    if (flags.out !== undefined)
      throw refuse("--out writes the payload. Add --netuid and --hotkeys.");
  } else if (flags.hotkeys === undefined) {
    throw refuse("--netuid needs each hotkey's uid. Add --hotkeys FILE.");
  } else if (flags.miner !== undefined) {
    throw refuse("--miner makes no payload. Leave out either it or --netuid.");
  }
}

function burnOf(share: number | undefined, hotkey: string | undefined): Burn | undefined {
  if (!share && hotkey === undefined) return undefined;
  return { share: share ?? 0, hotkey: hotkey ?? UNNAMED_BURN_HOTKEY };
}

/** Only JSON: in a text file, one stray heading or blank line would shift every uid. */
async function readHotkeys(path: string): Promise<string[]> {
  const schema = z.array(z.string(), "expected a JSON list of hotkeys, in order of uid");
  return validate(schema, parseJson(await readInput(path), path), path);
}

function payloadOf({ weights, burn }: Weighing, target: PayloadTarget): PayloadResult {
  // Dropping the burn would quietly hand its share to the miners.
  if (burn && !target.hotkeys.includes(burn.hotkey)) {
    const problem = `The burn goes to ${JSON.stringify(burn.hotkey)}, which is not registered`;
    throw new InputError(
      "INVALID_FIELD",
      `${problem}. Pass the owner's hotkey with --burn-hotkey.`,
    );
  }
  return weightsPayload(weights, target);
}
