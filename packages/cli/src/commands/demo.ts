import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "@commander-js/extra-typings";
import type { CliCommand } from "../command.js";
import { runDemo } from "../scaffold/demo.js";

export const demoCommand: CliCommand = (context) =>
  new Command("demo")
    .description("score five bundled miners in one round, and verify its ledger")
    .option("--out <dir>", "the ledger's public folder (default: a new temporary one)")
    .action(async ({ out }) => {
      const folder = out ?? (await mkdtemp(join(tmpdir(), "tallyproof-demo-")));
      context.finish(await runDemo(folder, {}, context));
    });
