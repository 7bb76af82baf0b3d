import { compareText } from "@tallyproof/core/internal";
import {
  type LedgerState,
  type LedgerSummary,
  type RunSummary,
  type SubmissionSummary,
  summariseLedger,
} from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { RoundResult } from "../round/keep-round.js";
import { facts, table } from "../terminal/table.js";
import { oneLine, paragraphs, percent } from "../terminal/text.js";
import { dutiesView } from "./duties.js";

const figure = (value: number | undefined): string => value?.toFixed(4) ?? "-";
const words = (name: string): string =>
  name.replace(/[A-Z]/g, (upper) => ` ${upper.toLowerCase()}`);

/** Each run of the given submissions, with whatever figures the challenge publishes. */
export function runsView(
  submissions: readonly SubmissionSummary[],
  shows: (run: RunSummary) => boolean = () => true,
): string | undefined {
  const runs = submissions.flatMap(({ name, runs }) =>
    runs.filter(shows).map((run) => ({ name, ...run })),
  );
  if (runs.length === 0) return undefined;
  const names = [...new Set(runs.flatMap(({ score }) => Object.keys(score?.result.figures ?? {})))];
  // Means come before the gates that multiply them.
  const columns = names.sort(
    (a, b) => Number(b.endsWith("Mean")) - Number(a.endsWith("Mean")) || compareText(a, b),
  );
  return table(
    [
      "submission",
      "stage",
      "validator",
      ...columns.map((name) => oneLine(words(name))),
      "score",
      "record",
      "",
    ],
    runs.map(({ name, stage, validator, status, score }) => [
      name,
      stage,
      shortId(validator),
      ...columns.map((column) => score?.result.figures?.[column]?.toFixed(3) ?? "-"),
      figure(score?.result.score),
      score?.index ?? "-",
      status === "counted" ? "" : status,
    ]),
  );
}

/** What each submission is paid, and why. */
export function standingsView(submissions: readonly SubmissionSummary[]): string {
  const ranked = submissions.toSorted(
    (a, b) => b.weight - a.weight || (b.score ?? -1) - (a.score ?? -1),
  );
  const rows = ranked.map(({ name, id, hotkey, score, error, weight, reason }) => [
    name,
    shortId(id),
    shortId(hotkey),
    figure(score),
    figure(error),
    percent(weight),
    reason,
  ]);
  return paragraphs(
    table(["submission", "id", "hotkey", "score", "error", "weight", "outcome"], rows),
    facts(ranked.map(({ name, message }) => [oneLine(name), message])),
  );
}

const MAX_SUBMISSIONS_SHOWN = 30;
/** Up to here, weighing those who have left is quick, and lets the mechanism give their reasons. */
const MANY_SUBMISSIONS = 1000;

/** All of a ledger that {@link ledgerView} shows, without a look at its older submissions. */
export function briefSummary(state: LedgerState): LedgerSummary {
  return summariseLedger(state, {
    latest: MAX_SUBMISSIONS_SHOWN,
    live: state.submissions.size > MANY_SUBMISSIONS,
  });
}

/** Where a ledger stands: the latest round's runs, the standings and the payload. */
export function ledgerView(summary: LedgerSummary): string {
  const { subnet, round, weighing, payload, submissions } = summary;
  const isLatest = (run: RunSummary): boolean => run.round === round;
  const recent = submissions.slice(-MAX_SUBMISSIONS_SHOWN);
  const shown = submissions.filter((each) => each.weight > 0 || recent.includes(each));
  const hidden = submissions.length - shown.length + (summary.omitted ?? 0);
  const champion = submissions.find(({ id }) => id === weighing.champion?.id);
  return paragraphs(
    oneLine(`${subnet.name} (subnet ${subnet.netuid}), round ${round}`),
    runsView(shown, isLatest),
    shown.length > 0 && standingsView(shown),
    hidden > 0 && `${hidden} older submissions earn nothing. --json lists them.`,
    ...weighing.warnings.map(({ message }) => `Warning: ${oneLine(message)}`),
    summary.pendingPolicyHash !== undefined &&
      `Policy ${shortId(summary.pendingPolicyHash)} takes effect once every paid submission is scored under it.`,
    facts([
      ["Champion", champion ? `${champion.name} (${champion.hotkey})` : "nobody is eligible"],
      ...(weighing.burn ? [["Burned", percent(weighing.burn.weight)] as const] : []),
      [
        "set_weights",
        payload.status === "ready" ? JSON.stringify(payload.payload) : payload.message,
      ],
      ["Head hash", summary.head],
    ]),
  );
}

/** A round's result, or what it is waiting for. */
export function roundView(result: RoundResult): string {
  const { status, round, blockNumber = 0, duties } = result;
  if (status === "closed") return ledgerView(result);
  if (status === "awaiting-block") {
    return `Round ${round} is built and sealed. Block ${blockNumber} gives its seeds. Run again once it is final, and in the chain export if you use one.`;
  }
  return paragraphs(
    dutiesView(duties),
    `Round ${round} waits for these validators. Import their bundles, and run again.`,
  );
}
