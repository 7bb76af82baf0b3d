import { Command } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import {
  type Audit,
  type AuditReport,
  type Correction,
  correctedWeight,
  type LedgerState,
} from "@tallyproof/ledger";
import { publishedWordingWarning } from "@tallyproof/validator";
import { auditWithChain, withReceipt } from "../chain/verify.js";
import type { CliCommand } from "../command.js";
import { hashOption, withFollowOptions } from "../files/ledger-folder.js";
import { countOption } from "../number-option.js";
import { findMiner } from "../project/find.js";
import { refuseFlags } from "../refuse-flags.js";
import { repeatable } from "../repeatable.js";
import { pluginOption } from "../run-options.js";
import { paragraphs } from "../terminal/text.js";
import { auditView, correctionView } from "../views/audit.js";
import { onChainView } from "../views/chain.js";

const lastClosedRound = ({ rounds }: LedgerState): number =>
  rounds.findLast(({ closed }) => closed)?.number ?? 0;

/** A sealed season is no failure, since validators must go on setting weights in it. */
function holdsSoFar({ verdict, sealed = [] }: AuditReport): boolean {
  return ["verified", "sealed"].includes(verdict) && !sealed.some(({ overdue }) => overdue);
}

function correctionOf(
  { report, state }: Audit,
  round: number,
  miner: string,
): Correction | undefined {
  const wrong = report.problems.flatMap(({ code, scoreId }) =>
    code === "WRONG_SCORE" ? (scoreId ?? []) : [],
  );
  try {
    return correctedWeight(state, round, findMiner(state, miner), new Set(wrong));
  } catch (error) {
    // The miner or the round may lie past the damage, and then the verdict is what matters.
    if (error instanceof InputError && report.verdict === "failed") return undefined;
    throw error;
  }
}

export const verifyCommand: CliCommand = (context) =>
  withFollowOptions(new Command("verify"))
    .description("recompute every record of a ledger; exit 1 if one differs or cannot be checked")
    .argument("<ledger>", "its public folder, or the URL of that")
    .option(
      "--head <hash>",
      "a head hash that you got from someone you trust",
      hashOption("--head"),
    )
    .option(
      "--chain <url|file>",
      "a node, or your own export from the chain; repeatable",
      repeatable,
    )
    .option("--receipt <file>", "a miner's receipt, which the ledger must honour")
    .option("--sources <dir>", "the submissions, to check their fingerprints")
    .option("--private <dir>", "the keeper's private folder, to check hidden outcomes")
    .addOption(pluginOption())
    .option("--miner <hotkey>", "show this miner's recorded weight beside the corrected one")
    .option(
      "--round <n>",
      "the round for --miner (default: the last closed one)",
      countOption("--round"),
    )
    .option("--jobs <n>", "threads to use (default: one for each core)", countOption("--jobs"))
    .action(async (location, { miner, round, receipt, ...flags }) => {
      if (miner === undefined) refuseFlags({ round }, ["round"], "--miner");
      const audit = await auditWithChain({ ...flags, location }, context);
      const { onChain } = audit;
      const report = receipt === undefined ? audit.report : await withReceipt(audit, receipt);
      const correction =
        miner === undefined
          ? undefined
          : correctionOf(audit, round ?? lastClosedRound(audit.state), miner);
      const { policies, rounds } = audit.state;
      const policy = rounds.some(({ chain }) => !chain.practice) ? policies.at(-1) : undefined;
      const warning = policy && publishedWordingWarning(policy);
      context.finish({
        json: { ...report, correction, warning, onChain },
        text: () =>
          paragraphs(
            auditView(report),
            onChain && onChainView(onChain),
            correction && correctionView(correction),
            warning,
          ),
        failed: !holdsSoFar(report),
      });
    });
