import type { LedgerSummary, RunSummary, SubmissionSummary } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { JSX } from "preact";
import type { CrownTarget } from "@tallyproof/incentive";
import type { Earning } from "../../engine/miner.js";
import { figure, label, minute, outcome, percent, roundSpan, winningScore } from "../../wording.js";
import { Bar, Card, Facts, Stats, Title } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Badge, Failure } from "../parts/status.js";
import { Text } from "../parts/text.js";
import { hrefOf } from "../route.js";
import { engine } from "../threads.js";
import { useTask } from "../use-task.js";
import { AuditBanner } from "./audit-banner.js";
import { Challenge } from "./crown.js";
import { type Ledger, statusOfScore } from "./use-ledger.js";

function RunRow({ ledger, run }: { ledger: Ledger; run: RunSummary }): JSX.Element {
  const { round, stage, validator, status, score } = run;
  const name = <Text of={`${stage} by ${shortId(validator)}`} />;
  return (
    <tr>
      <th scope="row" class="who">
        {score ? <a href={hrefOf("run", score.id)}>{name}</a> : name}
        <span class="muted">
          Round {round} · {status === "deadline" ? "Missed its deadline" : label(status)}
        </span>
      </th>
      <td class="chart wide-only">{score && <Bar share={score.result.score} />}</td>
      <td class="number">{figure(score?.result.score)}</td>
      <td class="check">{score && <Badge status={statusOfScore(ledger, score.id)} />}</td>
    </tr>
  );
}

function Runs({ ledger, runs }: { ledger: Ledger; runs: readonly RunSummary[] }): JSX.Element {
  const [shown, more] = usePaging("runs", runs, 20);
  return (
    <Card title="Runs">
      {runs.length === 0 ? (
        <p class="empty">It was never run.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Stage and validator</th>
              <td class="chart wide-only" />
              <th class="number">Signed</th>
              <th class="check">Recomputed</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((run, index) => (
              <RunRow key={index} ledger={ledger} run={run} />
            ))}
          </tbody>
        </table>
      )}
      {more}
    </Card>
  );
}

function Earnings({ earnings }: { earnings: readonly Earning[] }): JSX.Element | null {
  const [shown, more] = usePaging("earnings", earnings, 5);
  if (earnings.length === 0) return null;
  return (
    <Card title="Paid to its hotkey" aside={<span class="muted">As each round recorded</span>}>
      <Facts of={shown.map((earning) => [roundSpan(earning), percent(earning.weight)])} />
      {more}
    </Card>
  );
}

function needOf(toWin: CrownTarget, { reason, score }: SubmissionSummary): string {
  if (reason === "banned") return "No score earns anything while its miner is banned.";
  if (toWin.for === "rival") {
    const rival =
      toWin.score === null ? "No score would" : `A score of ${winningScore(toWin.score)} would`;
    return `Its miner holds the crown. ${rival} take it away.`;
  }
  if (toWin.score === null) return "Not even a score of 1 would take the crown now.";
  const gap =
    score !== undefined && toWin.score > score
      ? `, ${figure(toWin.score - score)} more than this one`
      : "";
  const like = toWin.like === null ? "" : " That assumes an error and a cost like those so far.";
  return `To take the crown, its miner's next submission must score at least ${winningScore(toWin.score)}${gap}.${like}`;
}

const WEIGHT_NOTES = { "open-round": "if the open round closed now", amended: "from now on" };

export function SubmissionPage({ ledger, id }: { ledger: Ledger; id: string }): JSX.Element {
  const { summary } = ledger.board;
  const submission = summary?.submissions.find((each) => each.id === id);
  return (
    <>
      <Title
        above={<a href={hrefOf("leaderboard")}>Leaderboard</a>}
        of={submission?.name ?? "Submission"}
      />
      <AuditBanner ledger={ledger} />
      {summary && submission ? (
        <Submission {...{ ledger, summary, submission }} />
      ) : (
        <Failure message="The accepted records of this ledger have no such submission." />
      )}
    </>
  );
}

interface SubmissionProps {
  readonly ledger: Ledger;
  readonly summary: LedgerSummary;
  readonly submission: SubmissionSummary;
}

function Submission({ ledger, summary, submission }: SubmissionProps): JSX.Element {
  const { id, score, error, weight, reason, message, duplicateOf, runs } = submission;
  const { head, unrecorded } = ledger.board;
  const { value: miner, error: failure } = useTask(() => engine.miner(id), [id, head]);
  const challenge = summary.weighing.challenges.find(({ challenger }) => challenger === id);
  const spread = score === undefined ? "it has no final score" : `± ${figure(error)}`;
  const when = unrecorded ? WEIGHT_NOTES[unrecorded] : `in round ${summary.round}`;
  return (
    <>
      <Stats
        of={[
          { name: "Score", value: figure(score), note: spread },
          { name: "Weight", value: percent(weight), note: when },
        ]}
      />
      <Card
        title="Outcome"
        aside={
          <strong>
            <Text of={outcome(reason)} />
          </strong>
        }
      >
        <Facts
          of={[
            ["Why", message],
            ["What it takes", miner ? needOf(miner.toWin, submission) : failure],
            ["Its challenge", challenge && <Challenge challenge={challenge} summary={summary} />],
            [
              "Original",
              duplicateOf && <a href={hrefOf("submission", duplicateOf)}>{shortId(duplicateOf)}</a>,
            ],
            ["First seen", minute(submission.firstSeen)],
            ["Hotkey", <code>{submission.hotkey}</code>],
            ["Id", <code>{id}</code>],
          ]}
        />
      </Card>
      <Earnings earnings={miner?.earnings ?? []} />
      <Runs ledger={ledger} runs={runs} />
    </>
  );
}
