import { existsSync } from "node:fs";
import { Command } from "@commander-js/extra-typings";
import type { CliCommand } from "../command.js";
import { CONFIG_FILE } from "../project/config.js";
import { openProject } from "../project/project.js";
import { refuseFlags } from "../refuse-flags.js";
import { doShare } from "../round/do-share.js";
import { keepRound } from "../round/keep-round.js";
import { pluginOption } from "../run-options.js";
import { addSandboxOptions } from "../sandbox-option.js";
import { runDemo } from "../scaffold/demo.js";
import { plural } from "../terminal/text.js";
import { roundView } from "../views/ledger.js";

export const roundCommand: CliCommand = (context) =>
  addSandboxOptions(
    new Command("round")
      .description("score a round into a ledger, or resume the open one")
      .argument("[config]", `default: ${CONFIG_FILE}, or the demo if there is none`)
      .requiredOption(
        "--out <dir>",
        "the ledger's public folder; with --as, a copy of it or its URL",
      )
      .option("--as <hotkey>", "do only this validator's share, and write it as a bundle")
      .option("--bundle <file>", "where --as writes (default: in bundles/ beside the config)")
      .addOption(pluginOption()),
  ).action(async (config, { out, as, ...given }, command) => {
    const typedSandbox = command.getOptionValueSource("sandbox") === "cli";
    const flags = { ...given, sandbox: typedSandbox ? given.sandbox : undefined };
    if (as !== undefined) {
      const share = await doShare(await openProject(config), out, { ...flags, as }, context);
      const { bundles, round, scores } = share;
      const text =
        scores === 0
          ? `Round ${round} needs nothing from this validator now.`
          : `Wrote ${plural(scores, "score")} to ${bundles.join(", ")}.`;
      context.finish({ json: share, text: () => text });
      return;
    }
    refuseFlags(flags, ["bundle"], "--as");
    if (config === undefined && !existsSync(CONFIG_FILE)) {
      context.finish(await runDemo(out, flags, context));
      return;
    }
    const result = await keepRound(await openProject(config), out, flags, context);
    context.finish({ json: result, text: () => roundView(result) });
  });
