import type { ExplainedCase } from "@tallyproof/composite";
import { groupBy } from "@tallyproof/core";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Breakdown } from "../../engine/run-view.js";
import { counted, figure, label } from "../../wording.js";
import { Choice, Search } from "../parts/controls.js";
import { Card } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Text } from "../parts/text.js";
import { CaseDetail } from "./case-detail.js";
import { type CaseFilter, familyKey, filterCases, NO_FILTER, type Outcome } from "./case-filter.js";

const PAGE = 20;
const OUTCOMES: readonly (readonly [Outcome, string])[] = [
  ["any", "Any score"],
  ["lost", "Lost points"],
  ["zero", "Zero"],
  ["partial", "Partial credit"],
  ["full", "Full credit"],
];

function Case({ explained }: { readonly explained: ExplainedCase }): JSX.Element {
  const { score, question, type, family, reason } = explained;
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      class="case"
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
      }}
    >
      <summary>
        <span class={`points ${score === 1 ? "holds" : score === 0 ? "differs" : "unchecked"}`}>
          {figure(score, 2)}
        </span>
        <span class="question">
          <Text of={question} />
        </span>
        <span class="muted">
          <Text of={`${type} · ${family} · ${reason}`} />
        </span>
      </summary>
      {isOpen && <CaseDetail explained={explained} />}
    </details>
  );
}

interface CasesProps {
  readonly breakdown: Breakdown;
  readonly filter: CaseFilter;
  readonly onFilter: (filter: CaseFilter) => void;
}

function Filters({ breakdown: { cases, families }, filter, onFilter }: CasesProps): JSX.Element {
  const control = <Field extends "query" | "outcome" | "group" | "reason">(field: Field) => ({
    value: filter[field],
    onChange: (value: CaseFilter[Field]): void => {
      onFilter({ ...filter, [field]: value });
    },
  });
  const groups = [
    ["", "Any family"] as const,
    ["tool", "All tool cases"] as const,
    ["memory", "All memory cases"] as const,
    ...families.map((each) => [familyKey(each), `${label(each.type)}: ${each.family}`] as const),
  ];
  const reasons = [...groupBy(cases, ({ reason }) => reason)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([reason, same]) => [reason, `${reason} (${same.length})`] as const);
  return (
    <div class="filters">
      <Search name="Search questions and answers" {...control("query")} />
      <Choice name="Score" options={OUTCOMES} {...control("outcome")} />
      <Choice name="Family" options={groups} {...control("group")} />
      <Choice name="Reason" options={[["", "Any reason"], ...reasons]} {...control("reason")} />
    </div>
  );
}

export function Cases(props: CasesProps): JSX.Element {
  const { breakdown, filter, onFilter } = props;
  const found = useMemo(() => filterCases(breakdown.cases, filter), [breakdown, filter]);
  const [shown, more] = usePaging(found, PAGE);
  const clear = (): void => {
    onFilter(NO_FILTER);
  };
  const aside = (
    <span class="row">
      <span class="muted" role="status">
        {found.length} of {counted(breakdown.cases.length, "case")}
        {filter.gate && <Text of={`, behind the ${filter.gate.name.toLowerCase()} gate`} />}
      </span>
      {filter !== NO_FILTER && (
        <button class="link" onClick={clear}>
          Show all
        </button>
      )}
    </span>
  );
  return (
    <Card title="Cases" aside={aside}>
      <Filters {...props} />
      {shown.map((explained) => (
        <Case key={explained.caseId} explained={explained} />
      ))}
      {found.length === 0 && <p class="empty">No case fits these filters.</p>}
      {more}
    </Card>
  );
}
