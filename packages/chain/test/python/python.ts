import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const environment = join(root, ".engines/python");
const run = promisify(execFile);

export const EXAMPLE = join(root, "examples/python-sdk");

/** Installs the example's SDK and the older wallet from PyPI, unless they are there. */
export async function installSdk() {
  if (!existsSync(environment)) await run("python3", ["-m", "venv", environment]);
  const wanted = ["-r", join(EXAMPLE, "requirements.txt"), "bittensor-wallet==4.1.1"];
  await python(["-m", "pip", "install", "--quiet", ...wanted], { env: process.env });
}

export async function python(args: string[], { input = "", ...options } = {}): Promise<string> {
  const running = run(join(environment, "bin/python"), args, options);
  running.child.stdin.end(input);
  return (await running).stdout;
}

/** Each question is the name of a function of `answers.py`, and its arguments. */
export async function ask(questions: unknown[][]) {
  const script = fileURLToPath(new URL("answers.py", import.meta.url));
  return JSON.parse(await python([script], { input: JSON.stringify(questions) }));
}
