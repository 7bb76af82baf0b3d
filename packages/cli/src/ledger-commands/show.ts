import { Command } from "@commander-js/extra-typings";
import { latestPolicy, type LedgerState, openRound, summariseLedger } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { CliCommand, Result } from "../command.js";
import { readState, withFollowOptions } from "../files/ledger-folder.js";
import { oneLine, paragraphs, plural } from "../terminal/text.js";
import { dutiesView, dutyRows } from "../views/duties.js";
import { briefSummary, ledgerView } from "../views/ledger.js";

function beforeFirstRound(state: LedgerState): Result {
  const { subnet, hash: policyHash } = latestPolicy(state);
  const { head } = state;
  const submissions = [...state.submissions.values()].map(({ id, name, hotkey, firstSeen }) => ({
    id,
    name,
    hotkey,
    firstSeen,
  }));
  const holds = `policy ${shortId(policyHash)} and ${plural(submissions.length, "submission")}`;
  return {
    json: { subnet, head, round: 0, policyHash, submissions, open: false, duties: [] },
    text: () => oneLine(`${subnet.name} (subnet ${subnet.netuid}) has ${holds}, and no round yet.`),
  };
}

function standing(state: LedgerState): Result {
  const [duties, round] = [dutyRows(state), openRound(state)];
  const blockNumber = round?.seedBlock ? undefined : round?.seal?.seedBlock;
  return {
    // Only --json lists every submission, which takes long on a long ledger.
    json: {
      toJSON: () => ({ ...summariseLedger(state), open: round !== undefined, blockNumber, duties }),
    },
    text: () =>
      paragraphs(
        ledgerView(briefSummary(state)),
        round && `Round ${round.number} is open, so these weights are not final.`,
        blockNumber !== undefined && `It waits for block ${blockNumber}.`,
        duties.length > 0 && dutiesView(duties),
      ),
  };
}

export const showCommand: CliCommand = (context) =>
  withFollowOptions(new Command("show"))
    .description("show where a ledger stands, and what it waits for")
    .argument("<ledger>", "its public folder, or the URL of that")
    .action(async (location, flags) => {
      const state = await readState(location, flags, context);
      context.finish(state.rounds.length === 0 ? beforeFirstRound(state) : standing(state));
    });
