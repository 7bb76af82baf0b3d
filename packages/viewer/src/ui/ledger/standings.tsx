import type { SubmissionSummary } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { JSX } from "preact";
import { figure, outcome, percent } from "../../wording.js";
import { Search } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { Card } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Badge } from "../parts/status.js";
import { Text } from "../parts/text.js";
import { hrefOf, useParam } from "../route.js";
import { type Axis, axisFor } from "./axis.js";
import { type Ledger, statusOfRuns } from "./use-ledger.js";

const PAGE = 15;

/** From the champion's score to the least that beats it. */
export type Band = readonly [from: number, to: number];

interface PlotProps {
  readonly axis: Axis;
  readonly band: Band | undefined;
  readonly submission: SubmissionSummary;
}

function Plot({ axis, band, submission }: PlotProps): JSX.Element {
  const { score = 0, error = 0 } = submission;
  const between = (from: number, to: number) => ({
    left: `${axis.at(from)}%`,
    width: `${axis.at(to) - axis.at(from)}%`,
  });
  return (
    <span class="plot" aria-hidden="true">
      {axis.ticks.map((tick) => (
        <span key={tick} class="grid" style={between(tick, tick)} />
      ))}
      {band && <span class="band" style={between(...band)} />}
      <span class="whisker" style={between(score - error, score + error)} />
      <span class="dot" style={{ left: `${axis.at(score)}%` }} />
    </span>
  );
}

function Row({ ledger, rank, ...plot }: PlotProps & { ledger: Ledger; rank: number }): JSX.Element {
  const { id, name, hotkey, reason, message, score, error, weight } = plot.submission;
  const isChampion = id === ledger.board.summary?.weighing.champion?.id;
  const status = statusOfRuns(ledger, plot.submission);
  return (
    <tr class={isChampion ? "champion" : weight > 0 ? "paid" : "unpaid"}>
      <td class="rank">{isChampion ? <Icon name="crown" /> : score === undefined ? "" : rank}</td>
      <th scope="row" class="who">
        <a href={hrefOf("submission", id)}>
          <Text of={name} />
        </a>
        <span class="muted">
          <Text of={outcome(reason)} /> · {shortId(hotkey)}
        </span>
      </th>
      {score === undefined ? (
        <td class="why" colSpan={3}>
          <Text of={message} />
        </td>
      ) : (
        <>
          <td class="chart">
            <Plot {...plot} />
          </td>
          <td class="number score">
            {figure(score)}
            {error !== undefined && <span class="muted">± {figure(error)}</span>}
          </td>
          <td class="number weight">{weight > 0 ? percent(weight) : "–"}</td>
        </>
      )}
      <td class="check">{status && <Badge status={status} />}</td>
    </tr>
  );
}

interface StandingsProps {
  readonly ledger: Ledger;
  readonly submissions: readonly SubmissionSummary[];
  readonly band: Band | undefined;
}

export function Standings({ ledger, submissions, band }: StandingsProps): JSX.Element {
  const [query, setQuery] = useParam("find");
  const wanted = query.trim().toLowerCase();
  const found = [...submissions.entries()].filter(([, { name, hotkey, id, reason }]) =>
    [name, hotkey, id, outcome(reason)].some((text) => text.toLowerCase().includes(wanted)),
  );
  const [shown, more] = usePaging("rows", found, PAGE);
  const ends = shown.flatMap(([, { score, error = 0 }]) =>
    score === undefined ? [] : [score - error, score + error],
  );
  const axis = axisFor([...ends, ...(band ?? [])]);
  const aside = (
    <div class="row">
      <span class="legend error">Standard error</span>
      {band && <span class="legend band">Band to beat</span>}
      {(submissions.length > PAGE || query !== "") && (
        <Search name="Find a miner" value={query} onChange={setQuery} />
      )}
    </div>
  );
  return (
    <Card title="Standings" aside={aside}>
      <table class="standings">
        <thead>
          <tr>
            <th class="rank" aria-label="Rank" />
            <th class="who">Submission</th>
            <th class="chart" aria-label="Chart">
              <span class="ticks" aria-hidden="true">
                {axis.ticks.map((tick) => (
                  <span key={tick} style={{ left: `${axis.at(tick)}%` }}>
                    {figure(tick, axis.decimals)}
                  </span>
                ))}
              </span>
            </th>
            <th class="number score">Score</th>
            <th class="number weight">Weight</th>
            <th class="check">Recomputed</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(([index, submission]) => (
            <Row key={submission.id} rank={index + 1} {...{ ledger, axis, band, submission }} />
          ))}
        </tbody>
      </table>
      {found.length === 0 && <p class="empty">No submission to show.</p>}
      {more}
    </Card>
  );
}
