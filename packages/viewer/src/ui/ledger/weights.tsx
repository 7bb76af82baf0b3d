import type { LedgerSummary } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { JSX } from "preact";
import { label, percent } from "../../wording.js";
import { Bar, Card } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Quote, Text } from "../parts/text.js";

const PAGE = 6;

interface WeightsProps {
  readonly summary: LedgerSummary;
  readonly title: string;
}

export function Weights({ summary, title }: WeightsProps): JSX.Element {
  const { weighing, submissions, payload } = summary;
  const names = new Map(submissions.map(({ id, name }) => [id, name]));
  const shares = [
    ...weighing.payouts.map(({ id, weight }) => ({
      id,
      name: names.get(id) ?? shortId(id),
      weight,
    })),
    ...(weighing.burn ? [{ id: "burn", name: "(burned)", weight: weighing.burn.weight }] : []),
  ];
  const [shown, more] = usePaging(
    "weights",
    shares.toSorted((a, b) => b.weight - a.weight),
    PAGE,
  );
  return (
    <Card title={title} aside={<span class="muted">{label(weighing.mechanism)}</span>}>
      <ul class="bars">
        {shown.map(({ id, name, weight }) => (
          <li key={id} class="bar-row">
            <Text of={name} />
            <Bar share={weight} />
            <span class="number">{percent(weight)}</span>
          </li>
        ))}
      </ul>
      {more}
      {payload.status === "ready" ? (
        <details class="aside">
          <summary>The set_weights payload</summary>
          <code>
            <Quote of={JSON.stringify(payload.payload)} />
          </code>
        </details>
      ) : (
        <p class="empty">
          <Text of={payload.message} />
        </p>
      )}
    </Card>
  );
}
