import { LATEST_GENERATOR_VERSION } from "@tallyproof/dataset-generator";
import type { Policy } from "@tallyproof/ledger";
import { NEWEST_ALGORITHM_VERSION } from "@tallyproof/similarity";

/** The commented config of a new practice subnet. */
export function configText({
  subnet,
  owner,
  validators,
}: Pick<Policy, "subnet" | "owner" | "validators">): string {
  return `{
  // docs/config.md in tallyproof's repository lists every field.
  "format": "tallyproof/config",
  "formatVersion": 1,

  // The rules. The first round signs them onto the ledger with the owner's key. After an edit,
  // preview it with "tallyproof weights DIR --policy FILE" and adopt it with
  // "tallyproof ledger policy DIR".
  "policy": {
    // Every signature covers this, so it never changes within a ledger.
    "subnet": { "name": ${JSON.stringify(subnet.name)}, "netuid": ${subnet.netuid} },
    "owner": "${owner}",
    // The seed block picks who scores what. Any beyond "params.validators" stand in for the late.
    "validators": [
${validators.map((address) => `      "${address}"`).join(",\n")}
    ],

    // "harness@1", "patch@2" (which needs "tasks" below), or a challenge from "plugins".
    "challenge": "harness@1",
    "params": {
      // Or "small" or "medium", which are quicker and noisier.
      "size": "full",
      "generatorVersion": ${LATEST_GENERATOR_VERSION},
      "ruleset": "default@2",
      // How many validators score each submission, each on its own seed. The median stands.
      "validators": 3,
      // A cheap run that comes first, so that junk costs little.
      "screeners": [{ "size": "medium", "passAt": 0.11 }],
      // No model. To freeze one, give an "upstream" below and write, for example,
      // { "name": "qwen/qwen3-32b", "thinking": "off", "contextTokens": 32768, "embeddingModel": false }
      "model": null
    },
    // Anybody can parse the public wording. Before money follows, seal a pack: docs/assets.md.
    // "assets": { "pack": { "path": "spring.json", "sealedUntil": "2100-01-01T00:00:00Z" } },

    // Every revision that you ever published. Its code never counts as copied.
    "starterKit": ["starter"],
    "originality": { "algorithmVersion": ${NEWEST_ALGORITHM_VERSION}, "threshold": 0.7 },

    // These wait for "tallyproof ledger release" or "reject" before they are paid: what is mostly
    // unreadable, and what adds under about eight lines to the kit. "championReviewHours": 24
    // would also give you a day to read each new champion.
    "holds": { "maxOpaqueShare": 0.5, "minOwnTokens": 60 },

    // Or "ditto-august", "ridges" or "redteam". To try parameters out:
    // tallyproof simulate --mechanism king-of-the-hill@2 --set margin=0.03
    "incentive": {
      "mechanism": "king-of-the-hill@2",
      // The floor is what the starter kit scores. Measure it again when the kit or the cases change.
      "params": { "margin": 0.05, "floor": 0.19 }
    },
    "roundRules": 2,

    // How long a validator has before it is replaced.
    "deadlineHours": 24,
    // How many blocks after the last build the seed block comes.
    "seedBlockDelay": 5
  },

  // The rest is about this machine alone. Paths are relative to this file.

  // Wallet key files, or folders of them. Each validator whose key is here runs here; the others
  // send bundles.
  "keys": ["keys"],
  // Each source X lies here beside its X.ticket.json. New ones are recorded in order of name.
  "submissions": "submissions",
  // Sources and hidden outcomes. Never serve this folder, and keep a copy of it.
  "private": "private",

  // "practice" makes up its blocks. For real rounds, give a node's URL, such as
  // "wss://HOST:443", and begin a new ledger.
  "chain": "practice",
  // "local" isolates nothing, and is refused outside practice. Strangers' code needs "docker".
  "sandbox": "local",
  "concurrency": 2,

  // "upstream": { "url": "http://localhost:8000/v1", "keyVariable": "TALLYPROOF_UPSTREAM_KEY" },
  // "tasks": "tasks",
  // "plugins": ["my-challenge.js"],
}
`;
}
