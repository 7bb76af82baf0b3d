import type { Remark } from "@tallyproof/ledger";
import type { JSX } from "preact";
import type { Board } from "../../engine/board.js";
import { counted } from "../../wording.js";
import { Card, Facts, Notes, Stats, Title } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Text } from "../parts/text.js";
import { hrefOf } from "../route.js";
import { AuditBanner } from "./audit-banner.js";
import { whoseRun } from "./audit-verdict.js";
import type { Ledger } from "./use-ledger.js";

interface RemarksProps {
  readonly title: string;
  readonly remarks: readonly Remark[];
  readonly board: Board;
}

function Remarks({ title, remarks, board }: RemarksProps): JSX.Element | null {
  const [shown, more] = usePaging(title.toLowerCase(), remarks, 20);
  if (remarks.length === 0) return null;
  const facts = shown.map((each) => {
    const { index, message, scoreId } = each;
    const link = scoreId !== undefined && <a href={hrefOf("run", scoreId)}>See the run</a>;
    const remark = (
      <>
        <Text of={message + whoseRun(each, board)} /> {link}
      </>
    );
    return [`Record ${index}`, remark] as const;
  });
  return (
    <Card title={title} aside={<span class="muted">{counted(remarks.length, "remark")}</span>}>
      <Facts of={facts} />
      {more}
    </Card>
  );
}

export function AuditPage({ ledger }: { readonly ledger: Ledger }): JSX.Element {
  const { board, report, checkWhole } = ledger;
  const count = (name: string, value: number, note: string) => ({
    name,
    value: value.toLocaleString("en-US"),
    note,
  });
  return (
    <>
      <Title above={<Text of={board.subnet.name} />} of="Audit" />
      <AuditBanner ledger={ledger}>
        {checkWhole !== undefined && (
          <button class="link" onClick={checkWhole}>
            Check from the first record
          </button>
        )}
      </AuditBanner>
      {report && (
        <>
          <Stats
            of={[
              count("Records", report.checked.records, "hashes and signatures"),
              count("Runs", report.checked.scores, "graded again from evidence"),
              count("Comparisons", report.checked.comparisons, "made again from fingerprints"),
              count("Rounds", report.checked.rounds, "seeds, consensus and weights"),
            ]}
          />
          <Remarks title="Problems" remarks={report.problems} board={board} />
          <Remarks title="Not checked" remarks={report.notChecked} board={board} />
          <Remarks title="Notes" remarks={report.notes} board={board} />
          <Card
            title="Taken on trust"
            aside={<span class="muted">tallyproof verify can check more</span>}
          >
            <Notes of={report.trusted.map(({ message, count }) => `${message} (${count})`)} />
            <Facts of={[["Head hash", <code>{report.head}</code>]]} />
          </Card>
        </>
      )}
    </>
  );
}
