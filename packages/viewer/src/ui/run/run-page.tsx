import { shortId } from "@tallyproof/ledger/internal";
import type { JSX } from "preact";
import type { Holdings } from "../../engine/engine.js";
import type { Breakdown, DittoRules, RunView } from "../../engine/run-view.js";
import { AuditBanner } from "../ledger/audit-banner.js";
import type { Ledger } from "../ledger/use-ledger.js";
import { Choice } from "../parts/controls.js";
import { Card, Facts, Notes, Title } from "../parts/layout.js";
import { Banner, Failure, Waiting } from "../parts/status.js";
import { Text } from "../parts/text.js";
import { hrefOf, useParam, useParams } from "../route.js";
import { engine } from "../threads.js";
import { type Task, useTask } from "../use-task.js";
import { type CaseFilter, NO_FILTER } from "./case-filter.js";
import { Cases } from "./cases.js";
import { Claims, Differences } from "./claims.js";
import { Families } from "./families.js";
import { Waterfall } from "./waterfall.js";

const DITTO_RULES: readonly (readonly [DittoRules, string])[] = [
  ["scored", "Scored scope"],
  ["practice", "Practice scope"],
  ["july", "Rules of 13 July"],
];

function Scores({ view, breakdown }: { view: RunView; breakdown: Breakdown }): JSX.Element {
  const [get, set] = useParams();
  const filter = {
    query: get("query"),
    outcome: get("outcome"),
    group: get("group"),
    reason: get("reason"),
    gate: get("gate"),
  };
  const setFilter = (chosen: CaseFilter): void => {
    set({ ...chosen });
  };
  const jumpTo = (change: Partial<CaseFilter>): void => {
    setFilter({ ...NO_FILTER, ...change });
    const cases = document.getElementById("cases");
    cases?.focus({ preventScroll: true });
    cases?.scrollIntoView();
  };
  return (
    <>
      <div class={view.claims.length > 0 ? "columns lopsided" : undefined}>
        <Waterfall breakdown={breakdown} onFilter={jumpTo} />
        <Claims claims={view.claims} />
      </div>
      <Differences differences={view.differences} onFilter={jumpTo} />
      <Families families={breakdown.families} onFilter={jumpTo} />
      <div id="cases" tabIndex={-1}>
        <Cases breakdown={breakdown} filter={filter} onFilter={setFilter} />
      </div>
    </>
  );
}

function Run({ task: { value: view, error } }: { task: Task<RunView> }): JSX.Element {
  if (error !== undefined) return <Failure message={error} />;
  if (!view) return <Waiting>Recomputing the run…</Waiting>;
  const { verdict, breakdown, claims, facts, trusted } = view;
  const isPartial = verdict.status === "unchecked" && breakdown !== undefined;
  return (
    <>
      <Banner {...verdict} title={isPartial ? "Partly checked" : undefined} />
      {breakdown ? <Scores view={view} breakdown={breakdown} /> : <Claims claims={claims} />}
      <Card title="Taken on trust">
        <Notes of={trusted} />
      </Card>
      <Card title="About this run">
        <Facts of={facts} />
      </Card>
    </>
  );
}

/** The run whose files were opened. */
export function RunPage({ holdings }: { readonly holdings: Holdings }): JSX.Element {
  const [asked, choose] = useParam("rules");
  const chosen = DITTO_RULES.find(([rules]) => rules === asked)?.[0];
  const task = useTask(() => engine.run(chosen), [chosen]);
  const rules = task.value?.dittoRules && (chosen ?? task.value.dittoRules);
  const files = holdings.run?.files.join(" · ") ?? "";
  return (
    <>
      <Title above={<Text of={files} />} of={rules ? "Ditto run" : "Run"}>
        {rules && (
          <Choice name="Ditto's rules" value={rules} options={DITTO_RULES} onChange={choose} />
        )}
      </Title>
      <Run task={task} />
    </>
  );
}

/** One signed score of the open ledger. */
export function LedgerRunPage({ ledger, id }: { ledger: Ledger; id: string }): JSX.Element {
  const task = useTask(() => engine.ledgerRun(id), [id]);
  const submission = ledger.board.summary?.submissions.find(({ runs }) =>
    runs.some(({ score }) => score?.id === id),
  );
  const run = submission?.runs.find(({ score }) => score?.id === id);
  const above = (
    <>
      <a href={hrefOf("leaderboard")}>Leaderboard</a>
      {submission && " / "}
      {submission && (
        <a href={hrefOf("submission", submission.id)}>
          <Text of={submission.name} />
        </a>
      )}
    </>
  );
  const title = run ? `Round ${run.round}, ${run.stage}, by ${shortId(run.validator)}` : "Run";
  return (
    <>
      <Title above={above} of={title} />
      <AuditBanner ledger={ledger} onlyDoubts />
      <Run task={task} />
    </>
  );
}
