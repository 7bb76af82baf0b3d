import { fileURLToPath } from "node:url";
import { runCommand } from "../src/commands/run.js";
import { runCommand as cli, scratchFolder } from "./run-command.js";

/** The path of a folder in `examples`. */
export function example(name: string) {
  return fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));
}

/** `tallyproof run --json` on a small dataset, into `out`. `args` may override the seed and size. */
export async function run(
  args: string[],
  options?: Parameters<typeof cli>[2],
  out = scratchFolder(),
) {
  const common = ["run", "--seed", "42", "--size", "small", "--out", out, "--json"];
  return { out, ...(await cli(runCommand, [...common, ...args], options)) };
}
