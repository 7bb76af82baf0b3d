import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ComparePage } from "./compare/compare-page.js";
import { Header } from "./header.js";
import { AuditPage } from "./ledger/audit-page.js";
import { LeaderboardPage } from "./ledger/leaderboard-page.js";
import { SubmissionPage } from "./ledger/submission-page.js";
import { type Ledger, useLedger } from "./ledger/use-ledger.js";
import { acceptDrops } from "./open/dropped.js";
import { OpenPage } from "./open/open-page.js";
import { Banner, Waiting } from "./parts/status.js";
import { type Route, useRoute, type View } from "./route.js";
import { LedgerRunPage, RunPage } from "./run/run-page.js";
import { engine } from "./threads.js";
import { type Change, hasPair, hasRun, type Opened, useHoldings, viewOf } from "./use-holdings.js";
import { useScroll } from "./use-scroll.js";

function tabsOf({ board, holdings }: Opened): View[] {
  return [
    ...(board ? (["leaderboard", "audit"] as const) : []),
    ...(hasRun(holdings) ? (["run"] as const) : []),
    ...(hasPair(holdings) ? (["compare"] as const) : []),
    "open",
  ];
}

interface PageProps {
  readonly tab: View;
  readonly route: Route;
  readonly opened: Opened;
  readonly ledger: Ledger | undefined;
  readonly change: Change;
}

function Page({ tab, route: { view, id }, opened, ledger, change }: PageProps): JSX.Element {
  const { version, holdings } = opened;
  if (ledger && id !== undefined) {
    if (view === "submission") return <SubmissionPage key={id} ledger={ledger} id={id} />;
    if (view === "run") return <LedgerRunPage key={id} ledger={ledger} id={id} />;
  }
  if (ledger && tab === "leaderboard") return <LeaderboardPage ledger={ledger} change={change} />;
  if (ledger && tab === "audit") return <AuditPage ledger={ledger} />;
  if (tab === "run") return <RunPage key={version} holdings={holdings} />;
  if (tab === "compare") return <ComparePage key={version} />;
  return <OpenPage opened={opened} change={change} />;
}

export function App({ embedded }: { readonly embedded: string | undefined }): JSX.Element {
  const [opened, change] = useHoldings(embedded);
  const ledger = useLedger(opened.board);
  const route = useRoute();
  const main = useRef<HTMLElement>(null);
  const isStarting = embedded !== undefined && opened.isBusy && opened.version === 0;
  const tabs = isStarting ? [] : tabsOf(opened);
  const named = ledger && route.id !== undefined ? "leaderboard" : route.view;
  const tab = tabs.find((each) => each === named) ?? viewOf(opened.holdings);

  // As after following a link to another document: the keyboard starts again at the top.
  const firstRoute = useRef(route);
  useEffect(() => {
    if (route === firstRoute.current) return;
    main.current?.focus({ preventScroll: true });
  }, [route]);
  useScroll(route);

  const { unused } = opened.holdings;
  const hasUnused = unused.length > 0 && tab === viewOf(opened.holdings);

  const drops = acceptDrops((sources) => {
    change(async () => engine.open(await sources));
  });
  return (
    <div class="page" {...drops}>
      <Header tabs={tabs} current={tab} />
      <main ref={main} tabIndex={-1}>
        {opened.isBusy && <Waiting>Reading the files…</Waiting>}
        {hasUnused && <Banner status="unchecked" title="Left out" message={unused.join(" ")} />}
        {!isStarting && <Page {...{ tab, route, opened, ledger, change }} />}
      </main>
      <footer>Computed in this browser. The page sends nothing and fetches nothing.</footer>
    </div>
  );
}
