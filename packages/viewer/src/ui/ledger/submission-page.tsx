import { type RunSummary, shortId } from "@tallyproof/ledger";
import type { JSX } from "preact";
import { figure, label, minute, percent } from "../../wording.js";
import { Bar, Card, Facts, Stats, Title } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Badge, Failure } from "../parts/status.js";
import { Text } from "../parts/text.js";
import { hrefOf } from "../route.js";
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
  const [shown, more] = usePaging(runs, 20);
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

export function SubmissionPage({ ledger, id }: { ledger: Ledger; id: string }): JSX.Element {
  const { summary } = ledger.board;
  const submission = summary?.submissions.find((each) => each.id === id);
  if (!summary || !submission) return <Failure message="This ledger has no such submission." />;
  const { name, score, error, weight, reason, message, duplicateOf, runs } = submission;
  const challenge = summary.weighing.challenges.find(({ challenger }) => challenger === id);
  const spread = score === undefined ? "it has no final score" : `± ${figure(error)}`;
  return (
    <>
      <Title above={<a href={hrefOf("leaderboard")}>Leaderboard</a>} of={name} />
      <Stats
        of={[
          { name: "Score", value: figure(score), note: spread },
          { name: "Weight", value: percent(weight), note: `in round ${summary.round}` },
        ]}
      />
      <Card
        title="Outcome"
        aside={
          <code class="muted">
            <Text of={reason} />
          </code>
        }
      >
        <Facts
          of={[
            ["Why", message],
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
      <Runs ledger={ledger} runs={runs} />
    </>
  );
}
