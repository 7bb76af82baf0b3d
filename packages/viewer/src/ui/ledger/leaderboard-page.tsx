import { type LedgerSummary, shortId } from "@tallyproof/ledger";
import type { JSX } from "preact";
import { counted, figure, percent } from "../../wording.js";
import { type Stat, Stats, Title } from "../parts/layout.js";
import { Banner } from "../parts/status.js";
import { hrefOf } from "../route.js";
import { AuditBanner } from "./audit-banner.js";
import { Crown } from "./crown.js";
import { type Band, Standings } from "./standings.js";
import type { Ledger } from "./use-ledger.js";
import { Weights } from "./weights.js";

function toBeatStat(toBeat: number | null | undefined, score: number | undefined): Stat {
  const name = "Score to take the crown";
  if (toBeat === null) return { name, value: "None", note: "not even 1 clears the band" };
  if (toBeat === undefined || score === undefined)
    return { name, value: "–", note: "it is vacant" };
  // Rounded up, so that the figure shown does win.
  const value = figure(Math.ceil(Math.round(toBeat * 1e6) / 100) / 1e4);
  const side = toBeat < score ? "below" : "above";
  return { name, value, note: `${figure(Math.abs(toBeat - score))} ${side} the champion` };
}

function warningsOf({ weighing, pendingPolicyHash }: LedgerSummary): string[] {
  const warnings = weighing.warnings.map(({ message }) => message);
  if (pendingPolicyHash === undefined) return warnings;
  const pending = `Policy ${shortId(pendingPolicyHash)} takes effect once every paid submission is scored under it.`;
  return [...warnings, pending];
}

function Overview({ ledger, summary }: { ledger: Ledger; summary: LedgerSummary }): JSX.Element {
  const { toBeat, reigns } = ledger.board;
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
    { name: "Its score", value: figure(score), note: `± ${figure(champion?.error)}` },
    toBeatStat(toBeat, score),
    {
      name: "Submissions",
      value: submissions.length.toLocaleString("en-US"),
      note: `${weighing.payouts.length} paid, ${counted(ledger.runs, "run")}`,
    },
  ];
  return (
    <>
      {warningsOf(summary).map((message) => (
        <Banner key={message} status="unchecked" title="Note" message={message} />
      ))}
      <Stats of={stats} />
      <Standings {...{ ledger, submissions, band }} />
      <div class="columns">
        <Weights summary={summary} />
        <Crown reigns={reigns} summary={summary} />
      </div>
    </>
  );
}

export function LeaderboardPage({ ledger }: { readonly ledger: Ledger }): JSX.Element {
  const { subnet, summary, head } = ledger.board;
  const round = summary ? `Round ${summary.round}` : "No round yet";
  return (
    <>
      <Title
        above={`Subnet ${subnet.netuid} · ${round} · Head ${shortId(head)}`}
        of={subnet.name}
      />
      <AuditBanner ledger={ledger}>
        <a href={hrefOf("audit")}>What was checked</a>
      </AuditBanner>
      {summary && <Overview ledger={ledger} summary={summary} />}
    </>
  );
}
