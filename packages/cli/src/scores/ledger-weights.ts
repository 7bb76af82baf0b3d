import { canonicalJson, InputError, validate } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import type { IncentiveConfig } from "@tallyproof/incentive";
import { incentiveConfigSchema } from "@tallyproof/incentive/internal";
import {
  latestPolicy,
  type LedgerState,
  type LedgerSummary,
  summariseLedger,
} from "@tallyproof/ledger";
import { scaleOf } from "@tallyproof/ledger/internal";
import type { Context, Result } from "../command.js";
import { writeOutput } from "../files/write-output.js";
import { chooseConfig, type MechanismFlags } from "../mechanism-options.js";
import { loadChallenges } from "../project/challenges.js";
import { readCommentedJson } from "../project/config.js";
import { policyOf } from "../project/policy.js";
import { projectOf } from "../project/project.js";
import { paragraphs } from "../terminal/text.js";
import { briefSummary, ledgerView } from "../views/ledger.js";
import { previewView } from "../views/preview.js";
import { explainLedgerMiner } from "./explain-miner.js";

/** The flags of `weights` that mean something on a ledger. */
export interface LedgerWeightFlags extends MechanismFlags {
  readonly policy?: string;
  readonly miner?: string;
  readonly out?: string;
  readonly mechid?: number;
  readonly versionKey?: number;
}

export const SETTLED_BY_THE_LEDGER = [
  "burn",
  "burnHotkey",
  "now",
  "benchVersion",
  "hotkeys",
  "netuid",
];

interface Proposal {
  readonly incentive: IncentiveConfig;
  /** False if the paid submissions would first be scored again. */
  readonly comparable: boolean;
}

/** A whole config, or only its `incentive`. */
async function readProposal(path: string, state: LedgerState, context: Context): Promise<Proposal> {
  const value = await readCommentedJson(path);
  if (isRecord(value) && "mechanism" in value) {
    return { incentive: validate(incentiveConfigSchema(), value, path), comparable: true };
  }
  const project = projectOf(value, path);
  const { policy } = await policyOf(project, await loadChallenges(project, [], context));
  return {
    incentive: policy.incentive,
    comparable: scaleOf(policy) === state.regime?.policy.scale,
  };
}

async function proposalOf(
  state: LedgerState,
  flags: LedgerWeightFlags,
  context: Context,
): Promise<Proposal | undefined> {
  const { policy, mechanism, config, set } = flags;
  if ([policy, mechanism, config, set].every((flag) => flag === undefined)) return undefined;
  const base =
    policy === undefined
      ? { incentive: (state.regime?.policy ?? latestPolicy(state)).incentive, comparable: true }
      : await readProposal(policy, state, context);
  return { ...base, incentive: await chooseConfig(flags, base.incentive) };
}

function resultOf({ weighing, payload, ...rest }: LedgerSummary): object {
  return { ...weighing, chain: payload, ...rest };
}

/** The weights that follow from a ledger, or those that another policy would give on it. */
export async function weighOwnLedger(
  state: LedgerState,
  flags: LedgerWeightFlags,
  context: Context,
): Promise<Result> {
  if (SETTLED_BY_THE_LEDGER.some((name) => name in flags)) {
    const problem = "A ledger has its own subnet, uids, time, version and burn";
    throw new InputError("USAGE", `${problem}. To try other rules on it, pass --policy FILE.`);
  }
  const proposal = await proposalOf(state, flags, context);
  if (flags.out !== undefined && (proposal || flags.miner !== undefined)) {
    throw new InputError(
      "USAGE",
      "--out writes the weights in force, not a preview or one miner's.",
    );
  }
  if (flags.miner !== undefined) return explainLedgerMiner(state, flags.miner, proposal);
  const current = proposal ? summariseLedger(state) : briefSummary(state);
  if (proposal) {
    const { comparable, incentive } = proposal;
    const proposed = summariseLedger(state, { incentive });
    const toRescore = comparable ? [] : current.weighing.payouts.map(({ id }) => id);
    return {
      json: {
        ...resultOf(proposed),
        preview: { currentWeights: current.weighing.weights, comparable, toRescore },
      },
      text: () => previewView(current, proposed, comparable),
    };
  }

  const recorded = state.rounds.at(-1)?.closed?.record.weights;
  const isRecorded = canonicalJson(recorded ?? null) === canonicalJson(current.weighing.weights);
  if (flags.out !== undefined)
    await writePayload(flags.out, current, recorded !== undefined, flags);
  const caveat = recorded
    ? `Amendments since round ${current.round} closed have changed these from the recorded weights.`
    : `Round ${current.round} is open, so these weights are not final.`;
  return {
    // Only --json lists every submission, which takes long on a long ledger.
    json: { toJSON: () => ({ ...resultOf(summariseLedger(state)), isRecorded }) },
    text: () => paragraphs(ledgerView(current), !isRecorded && caveat),
    failed: flags.out !== undefined && current.payload.status !== "ready",
  };
}

async function writePayload(
  path: string,
  { payload, round }: LedgerSummary,
  closed: boolean,
  flags: LedgerWeightFlags,
): Promise<void> {
  if (!closed) {
    throw new InputError(
      "ROUND_OPEN",
      `Round ${round} is open. Keep the last weights until it closes.`,
    );
  }
  if (payload.status !== "ready") return;
  const { mechid = payload.payload.mechid, versionKey = payload.payload.version_key } = flags;
  await writeOutput(
    path,
    `${JSON.stringify({ ...payload.payload, mechid, version_key: versionKey })}\n`,
  );
}
