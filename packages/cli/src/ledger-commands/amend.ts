import { Option } from "@commander-js/extra-typings";
import { hashJson } from "@tallyproof/core";
import { type Amendment, latestPolicy, type LedgerState, short } from "@tallyproof/ledger";
import { adoptPolicy, amend, type Keeper, type Signer } from "@tallyproof/validator";
import type { CliCommand } from "../command.js";
import { loadChallenges } from "../project/challenges.js";
import { findMiner, findScore, findSubmission } from "../project/find.js";
import { policyOf } from "../project/policy.js";
import { type Project, readSigner, signerFor } from "../project/project.js";
import { pluginOption } from "../run-options.js";
import { ledgerWriter, onLedger } from "./on-ledger.js";

const keyOption = (): Option<"--key <file>"> =>
  new Option("--key <file>", "the owner's key file (default: from the config)");

function ownerOf(
  { state }: Keeper,
  project: Project,
  keyFile: string | undefined,
): Promise<Signer> {
  if (keyFile !== undefined) return readSigner(keyFile);
  return signerFor(project, latestPolicy(state).owner, "the owner");
}

export const policyCommand: CliCommand = (context) =>
  ledgerWriter("policy", "sign the config's policy onto the ledger, between two rounds")
    .addOption(keyOption())
    .addOption(pluginOption())
    .action((folder, flags) =>
      onLedger(folder, flags, context, async (keeper, project) => {
        const draft = await policyOf(
          project,
          await loadChallenges(project, flags.plugin, context.env),
        );
        const { index } = await adoptPolicy(
          keeper,
          await ownerOf(keeper, project, flags.key),
          draft,
        );
        const policyHash = hashJson(draft.policy);
        const inEffect = keeper.state.regime?.policy.hash === policyHash;
        const effect = inEffect
          ? "Its scores are comparable with the old ones, so it is in effect."
          : "It takes effect once a round has scored every paid submission under it.";
        return {
          json: { index, policyHash, inEffect },
          text: () => `Record ${index} holds policy ${short(policyHash)}. ${effect}`,
        };
      }),
    );

interface Dispute {
  readonly name: string;
  readonly description: string;
  /** What the argument names. */
  readonly target: string;
  readonly amendment: (state: LedgerState, typed: string, reason: string) => Amendment;
  readonly effect: string;
}

function disputeCommand({ name, description, target, amendment, effect }: Dispute): CliCommand {
  return (context) =>
    ledgerWriter(name, description)
      .argument("<target>", target)
      .requiredOption("--reason <text>", "why, for the public record")
      .addOption(keyOption())
      .action((folder, typed, flags) =>
        onLedger(folder, flags, context, async (keeper, project) => {
          const owner = await ownerOf(keeper, project, flags.key);
          const record = await amend(keeper, owner, amendment(keeper.state, typed, flags.reason));
          return { json: record, text: () => `Record ${record.index} is signed. ${effect}` };
        }),
      );
}

export const voidCommand = disputeCommand({
  name: "void",
  description: "strike out a validator's score",
  target: "the index of the score's record, or its id",
  amendment: (state, typed, reason) => ({ action: "void", score: findScore(state, typed), reason }),
  effect: "The score no longer counts, and the next round asks another validator.",
});

export const reinstateCommand = disputeCommand({
  name: "reinstate",
  description: "rule that a submission held as a copy is none",
  target: "the submission's id or name",
  amendment: (state, typed, reason) => ({
    action: "reinstate",
    submission: findSubmission(state, typed),
    reason,
  }),
  effect: "The submission keeps its first-seen time, and the next round scores it if need be.",
});

export const banCommand = disputeCommand({
  name: "ban",
  description: "stop paying and scoring a miner",
  target: "a hotkey, or a coldkey with all its hotkeys",
  amendment: (state, typed, reason) => ({ action: "ban", miner: findMiner(state, typed), reason }),
  effect: "The miner earns nothing from now on.",
});

export const unbanCommand = disputeCommand({
  name: "unban",
  description: "lift a ban",
  target: "the banned hotkey or coldkey",
  amendment: (state, typed, reason) => ({
    action: "unban",
    miner: findMiner(state, typed),
    reason,
  }),
  effect: "The miner's submissions count again.",
});
