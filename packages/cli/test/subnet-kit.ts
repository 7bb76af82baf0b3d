import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@tallyproof/core";
import { newKeyFile, signerFromKeyFile } from "@tallyproof/validator";
import { type Tree, writeTree } from "../../patch-tasks/test/patch-kit.js";
import { program } from "../../validator/test/toy-subnet.js";
import { ledgerCommand } from "../src/commands/ledger.js";
import { roundCommand } from "../src/commands/round.js";
import { verifyCommand } from "../src/commands/verify.js";
import { runCommand, scratchFolder } from "./run-command.js";

export const secretOf = (name: string) => sha256(`key of ${name}`);
export const keyFileOf = (name: string) => newKeyFile(Buffer.from(secretOf(name), "hex"));
export const addressOf = (name: string) => signerFromKeyFile(keyFileOf(name)).address;

/** A challenge that starts no process: a submission's file `skill` holds its score. */
const SKILL_PLUGIN = `export default { challenges: [{
  id: "skill@1",
  plan: ({ version = 1, validators = 1 }) =>
    [{ name: "validators", role: "final", validators, seed: "own", terms: { version } }],
  run: async ({ files }) => Number(Buffer.from(files.find(({ path }) => path === "skill").bytes)),
  grade: (run, score) => ({ score }),
}] };`;

/** The settings of a harness subnet that is as small as can be. */
export const smallHarness = (params: object = {}) => ({
  policy: {
    challenge: "harness@1",
    params: { size: "small", validators: 1, compareBehaviour: false, model: null, ...params },
    incentive: { mechanism: "king-of-the-hill", params: { minSize: "small" } },
  },
  plugins: [],
});

/** A submission to the skill challenge, with code that is `author`'s own. */
export const skilled = (skill: number, author: string): Tree => ({
  skill: `${skill}`,
  "main.js": program(author),
});

/** Every file under a folder, names and contents, as one text. */
export function everythingIn(folder: string): string {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${name}\n${readFileSync(join(parentPath, name), "utf8")}`)
    .join("\n");
}

/** One field of each submission in a command's JSON, by the submission's name. */
export const each = ({ submissions }, field: string) =>
  Object.fromEntries(submissions.map((submission) => [submission.name, submission[field]]));

interface Settings {
  readonly policy?: object;
  readonly [field: string]: unknown;
}

/** A practice project in a scratch folder, with the keys of its owner and of validator `v1`. */
export function subnetProject(settings: Settings = {}, env = process.env) {
  const home = scratchFolder();
  const path = (...parts: string[]) => join(home, ...parts);
  const [config, out, plugin] = [path("config.jsonc"), path("public"), path("skill.mjs")];
  const printed: string[] = [];
  const keys = ["owner", "v1"].map((name) => [`keys/${name}.json`, keyFileOf(name)]);
  writeTree({ "skill.mjs": SKILL_PLUGIN, ...Object.fromEntries(keys) }, home);

  function configure({ policy, ...rest }: Settings = {}): void {
    const all = {
      ...{ format: "tallyproof/config", formatVersion: 1, chain: "practice", sandbox: "local" },
      ...{ keys: ["keys"], plugins: ["skill.mjs"], ...settings, ...rest },
      policy: {
        ...{ subnet: { name: "test", netuid: 7 }, challenge: "skill@1" },
        ...{ owner: addressOf("owner"), validators: [addressOf("v1")] },
        ...{ ...settings.policy, ...policy },
      },
    };
    writeFileSync(config, JSON.stringify(all));
  }

  async function cli(...args: string[]) {
    const result = await runCommand([roundCommand, ledgerCommand, verifyCommand], args, { env });
    printed.push(result.stdout, result.stderr);
    return result;
  }

  /** Signs what lies in the inbox under `entry`, with the key of `miner`. */
  function sign(entry: string, miner = entry, ...flags: string[]) {
    const key = path("miner-keys", `${miner}.json`);
    writeTree({ [`${miner}.json`]: keyFileOf(miner) }, path("miner-keys"));
    const source = path("submissions", entry);
    return cli("ledger", "sign", source, "--key", key, "--config", config, ...flags);
  }

  configure();
  return {
    ...{ path, config, out, plugin, printed, configure, cli, sign },
    enter(name: string, tree: Tree, ...flags: string[]) {
      writeTree(tree, path("submissions", name));
      return sign(name, name, ...flags);
    },
    round: (...flags: string[]) => cli("round", config, "--out", out, ...flags),
    ledger: (command: string, ...args: string[]) =>
      cli("ledger", command, out, ...args, "--config", config),
    show: async () => (await cli("ledger", "show", out, "--json")).json(),
    verify: (...flags: string[]) => cli("verify", out, "--plugin", plugin, "--json", ...flags),
    lines: () => readFileSync(join(out, "ledger.jsonl"), "utf8").trimEnd().split("\n"),
  };
}
