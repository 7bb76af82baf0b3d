import type { Remark } from "@tallyproof/ledger";
import type { JSX } from "preact";
import { counted } from "../../wording.js";
import { Card, Facts, Notes, Stats, Title } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Text } from "../parts/text.js";
import { hrefOf } from "../route.js";
import { AuditBanner } from "./audit-banner.js";
import type { Ledger } from "./use-ledger.js";

interface RemarksProps {
  readonly title: string;
  readonly remarks: readonly Remark[];
}

function Remarks({ title, remarks }: RemarksProps): JSX.Element | null {
  const [shown, more] = usePaging(remarks, 20);
  if (remarks.length === 0) return null;
  const facts = shown.map(({ index, message, scoreId }) => {
    const link = scoreId !== undefined && <a href={hrefOf("run", scoreId)}>See the run</a>;
    const remark = (
      <>
        <Text of={message} /> {link}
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
  const { board, report } = ledger;
  const count = (name: string, value: number, note: string) => ({
    name,
    value: value.toLocaleString("en-US"),
    note,
  });
  return (
    <>
      <Title above={<Text of={board.subnet.name} />} of="Audit" />
      <AuditBanner ledger={ledger} />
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
          <Remarks title="Problems" remarks={report.problems} />
          <Remarks title="Not checked" remarks={report.notChecked} />
          <Remarks title="Notes" remarks={report.notes} />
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
