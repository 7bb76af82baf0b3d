import type { LedgerSummary } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { JSX } from "preact";
import type { Board } from "../../engine/board.js";
import { counted, figure, percent, winningScore } from "../../wording.js";
import { Choice } from "../parts/controls.js";
import { type Stat, Stats, Title } from "../parts/layout.js";
import { Banner } from "../parts/status.js";
import { engine } from "../threads.js";
import type { Change } from "../use-holdings.js";
import { AuditBanner } from "./audit-banner.js";
import { Crown } from "./crown.js";
import { HistoryChart } from "./history-chart.js";
import { type Band, Standings } from "./standings.js";
import type { Ledger } from "./use-ledger.js";
import { Weights } from "./weights.js";

function toBeatStat(toBeat: number | null | undefined, score: number | undefined): Stat {
  const name = "Score to take the crown";
  if (toBeat === null) return { name, value: "None", note: "not even 1 clears the band" };
  if (toBeat === undefined || score === undefined)
    return { name, value: "–", note: "it is vacant" };
  const value = winningScore(toBeat);
  const side = toBeat < score ? "below" : "above";
  return { name, value, note: `${figure(Math.abs(toBeat - score))} ${side} the champion` };
}

const WEIGHTS_TITLES = { "open-round": "Weights so far", amended: "Weights from now on" };
const MAX_HOLDS_NOTED = 3;

function notesOf({ unrecorded }: Board, summary: LedgerSummary): string[] {
  const { round, weighing, pendingPolicyHash, submissions } = summary;
  const nameOf = (id: string): string => submissions.find((each) => each.id === id)?.name ?? id;
  const held = submissions.filter(({ reason }) => reason === "held");
  return [
    unrecorded === "open-round" &&
      `Round ${round} is still open. The weights and the champion are not final until it closes.`,
    unrecorded === "amended" &&
      `The ledger was amended after round ${round} closed. These weights hold from now on, and are not those that the round recorded.`,
    ...weighing.warnings.map(({ message }) => message.replace(/\b[0-9a-f]{64}\b/g, nameOf)),
    pendingPolicyHash !== undefined &&
      `Policy ${shortId(pendingPolicyHash)} takes effect once every paid submission is scored under it.`,
    ...(held.length > MAX_HOLDS_NOTED
      ? [`${counted(held.length, "submission")} are held, and unpaid until the owner rules.`]
      : held.map(({ name, message }) => `${name} is held. ${message}`)),
  ].filter((note) => note !== false);
}

function Overview({ ledger, summary }: { ledger: Ledger; summary: LedgerSummary }): JSX.Element {
  const { toBeat, reigns, unrecorded } = ledger.board;
  const { submissions, weighing } = summary;
  const champion = submissions.find(({ id }) => id === weighing.champion?.id);
  const score = champion?.score;
  const end = toBeat ?? 1;
  const band: Band | undefined = score !== undefined && end > score ? [score, end] : undefined;
  const stats = [
    {
      name: "Champion",
      value: champion?.name ?? "Nobody",
      note: champion ? `${percent(champion.weight)} of the weight` : "nobody is eligible",
    },
    {
      name: "Its score",
      value: figure(score),
      note: champion ? `± ${figure(champion.error)}` : "",
    },
    toBeatStat(toBeat, score),
    {
      name: "Submissions",
      value: submissions.length.toLocaleString("en-US"),
      note: `${weighing.payouts.length} paid, ${counted(ledger.runs, "run")}`,
    },
  ];
  return (
    <>
      {notesOf(ledger.board, summary).map((message) => (
        <Banner key={message} status="unchecked" title="Note" message={message} />
      ))}
      <Stats of={stats} />
      <Standings {...{ ledger, submissions, band }} />
      <HistoryChart board={ledger.board} summary={summary} />
      <div class="columns">
        <Weights summary={summary} title={unrecorded ? WEIGHTS_TITLES[unrecorded] : "Weights"} />
        <Crown reigns={reigns} summary={summary} />
      </div>
    </>
  );
}

interface LeaderboardProps {
  readonly ledger: Ledger;
  readonly change: Change;
}

export function LeaderboardPage({ ledger, change }: LeaderboardProps): JSX.Element {
  const { subnet, summary, head, unrecorded, file = "", otherFiles } = ledger.board;
  const state = unrecorded === "open-round" ? ", open" : "";
  const round = summary ? `Round ${summary.round}${state}` : "No round yet";
  const files = [file, ...otherFiles].sort().map((each) => [each, each] as const);
  const switchTo = (path: string): void => {
    change(() => engine.switchLedger(path));
  };
  return (
    <>
      <Title above={`Subnet ${subnet.netuid} · ${round} · Head ${shortId(head)}`} of={subnet.name}>
        {files.length > 1 && (
          <Choice name="Ledger" value={file} options={files} onChange={switchTo} />
        )}
      </Title>
      <AuditBanner ledger={ledger} />
      {summary && <Overview ledger={ledger} summary={summary} />}
    </>
  );
}
