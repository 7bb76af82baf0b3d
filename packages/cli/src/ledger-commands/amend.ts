import { Option } from "@commander-js/extra-typings";
import { type Amendment, latestPolicy, type LedgerState } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { Signer } from "@tallyproof/validator";
import type { CliCommand } from "../command.js";
import { countOption } from "../number-option.js";
import { loadChallenges } from "../project/challenges.js";
import { findMiner, findScore, findSubmission } from "../project/find.js";
import { policyOf } from "../project/policy.js";
import { type Project, readSigner, signerFor } from "../project/project.js";
import { pluginOption } from "../run-options.js";
import { oneLine } from "../terminal/text.js";
import { asOwner, FOLDER_OR_KEEPER } from "./as-owner.js";
import { ledgerWriter } from "./on-ledger.js";

export const keyOption = (): Option<"--key <file>"> =>
  new Option("--key <file>", "the owner's key file (default: from the config)");

export function ownerKey(
  owner: string,
  project: Project,
  keyFile: string | undefined,
): Promise<Signer> {
  return keyFile === undefined ? signerFor(project, owner, "the owner") : readSigner(keyFile);
}

function effectOf({ policies, regime }: LedgerState): string {
  if (policies.length === 1) return "It begins a new ledger.";
  return regime?.policy === policies.at(-1)
    ? "Its scores are comparable with the old ones, so it is in effect."
    : "It takes effect once a round has scored every paid submission under it.";
}

export const policyCommand: CliCommand = (context) =>
  ledgerWriter(
    "policy",
    "sign the config's policy onto a new ledger, or between two rounds",
    FOLDER_OR_KEEPER,
  )
    .addOption(keyOption())
    .addOption(pluginOption())
    .action((location, flags) =>
      asOwner(location, { ...flags, mayBeNew: true }, context, async (ledger, project) => {
        const challenges = await loadChallenges(project, flags.plugin, context);
        const draft = await policyOf(project, challenges);
        // The outgoing owner signs, which is how a subnet changes hands.
        const { owner } = ledger.state.policies.at(-1) ?? draft.policy;
        const signer = await ownerKey(owner, project, flags.key);
        const { index } = await ledger.sign(signer, draft);
        const { state } = ledger;
        const policyHash = latestPolicy(state).hash;
        return {
          json: { index, policyHash, inEffect: state.regime?.policy.hash === policyHash },
          text: () => `Record ${index} holds policy ${shortId(policyHash)}. ${effectOf(state)}`,
        };
      }),
    );

/** What an amendment is about, in full, so that the owner sees what a name or prefix stood for. */
function subjectOf({ scores, submissions }: LedgerState, amendment: Amendment): string {
  const named = (id = ""): string => `${submissions.get(id)?.name ?? ""} (${shortId(id)})`;
  if ("round" in amendment) return `round ${amendment.round}`;
  if ("miner" in amendment) return amendment.miner;
  if ("submission" in amendment) return named(amendment.submission);
  const score = "score" in amendment ? scores.get(amendment.score) : undefined;
  return `the score of ${score?.validator ?? ""} for ${named(score?.submission)}`;
}

interface Dispute {
  /** A verb. */
  readonly name: string;
  readonly description: string;
  /** What the argument names. */
  readonly target: string;
  readonly amendment: (state: LedgerState, typed: string, reason: string) => Amendment;
  readonly effect: string;
}

function disputeCommand({ name, description, target, amendment, effect }: Dispute): CliCommand {
  return (context) =>
    ledgerWriter(name, description, FOLDER_OR_KEEPER)
      .argument("<target>", target)
      .requiredOption("--reason <text>", "why, for the public record")
      .addOption(keyOption())
      .action((location, typed, flags) =>
        asOwner(location, flags, context, async (ledger, project) => {
          const owner = await ownerKey(latestPolicy(ledger.state).owner, project, flags.key);
          const decision = amendment(ledger.state, typed, flags.reason);
          const record = await ledger.sign(owner, decision);
          const done = oneLine(
            `Record ${record.index} ${name}s ${subjectOf(ledger.state, decision)}.`,
          );
          return { json: record, text: () => `${done}\n${effect}` };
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

const ruling = (
  action: "reinstate" | "release" | "reject",
): Pick<Dispute, "name" | "target" | "amendment"> => ({
  name: action,
  target: "the submission's id or name",
  amendment: (state, typed, reason) => ({
    action,
    submission: findSubmission(state, typed),
    reason,
  }),
});

export const reinstateCommand = disputeCommand({
  ...ruling("reinstate"),
  description: "rule that a submission taken for a copy is none",
  effect: "The submission keeps its first-seen time, and the next round scores it if need be.",
});

export const releaseCommand = disputeCommand({
  ...ruling("release"),
  description: "rule that a held submission may be paid",
  effect: "The submission is weighed from now on.",
});

export const rejectCommand = disputeCommand({
  ...ruling("reject"),
  description: "rule that a held submission earns nothing",
  effect: "The submission earns nothing. Its miner may enter another.",
});

export const abandonCommand = disputeCommand({
  name: "abandon",
  description: "give up a round that cannot finish",
  target: "the open round's number",
  amendment: (_state, typed, reason) => ({
    action: "abandon",
    round: countOption("The round")(typed),
    reason,
  }),
  effect: "Run tallyproof round to close it. The round after that scores what it left.",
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
