import type { ExplainedCase } from "@tallyproof/composite";
import type { JSX } from "preact";
import type { Breakdown } from "../../engine/run-view.js";
import { counted, figure, label } from "../../wording.js";
import { Choice, Search } from "../parts/controls.js";
import { Card } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Text } from "../parts/text.js";
import { useParam } from "../route.js";
import { CaseDetail } from "./case-detail.js";
import { type CaseFilter, familyKey, filterCases, NO_FILTER } from "./case-filter.js";

type Option = readonly [value: string, text: string];

const PAGE = 20;
const OUTCOMES: readonly Option[] = [
  ["", "Any score"],
  ["lost", "Lost points"],
  ["zero", "Zero"],
  ["partial", "Partial credit"],
  ["full", "Full credit"],
];

function Case({ explained }: { readonly explained: ExplainedCase }): JSX.Element {
  const { caseId, score, question, type, family, reason } = explained;
  const [state, setState] = useParam(`case.${caseId}`);
  const isOpen = state === "open";
  return (
    <details
      class="case"
      open={isOpen}
      onToggle={({ currentTarget }) => {
        if (currentTarget.open !== isOpen) setState(currentTarget.open ? "open" : "");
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
          <Text of={`${type} · ${family} · ${label(reason).toLowerCase()}`} />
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

function Filters({ breakdown, filter, onFilter }: CasesProps): JSX.Element {
  const { cases, gates, families } = breakdown;
  const control = (field: keyof CaseFilter) => ({
    value: filter[field],
    onChange: (value: string): void => {
      onFilter({ ...filter, [field]: value });
    },
  });
  /** Each option tells how many cases it would list, with the other filters as they are. */
  const choice = (field: keyof CaseFilter, options: readonly Option[]) => {
    const rest = { gates, cases: filterCases(breakdown, { ...filter, [field]: "" }) };
    const countOf = (value: string): number =>
      filterCases(rest, { ...NO_FILTER, [field]: value }).length;
    const tallied = options.map(([value, text]): Option => [value, `${text} (${countOf(value)})`]);
    return { ...control(field), options: tallied };
  };
  const groups = [
    ["", "Any family"] as const,
    ["tool", "All tool cases"] as const,
    ["memory", "All memory cases"] as const,
    ...families.map((each) => [familyKey(each), `${label(each.type)}: ${each.family}`] as const),
  ];
  const reasons = [...new Set(cases.map(({ reason }) => reason))]
    .sort()
    .map((reason): Option => [reason, label(reason)]);
  return (
    <div class="filters">
      <Search name="Search questions and answers" {...control("query")} />
      <Choice name="Score" {...choice("outcome", OUTCOMES)} />
      <Choice name="Family" {...choice("group", groups)} />
      <Choice name="Reason" {...choice("reason", [["", "Any reason"], ...reasons])} />
    </div>
  );
}

export function Cases(props: CasesProps): JSX.Element {
  const { breakdown, filter, onFilter } = props;
  const found = filterCases(breakdown, filter);
  const [shown, more] = usePaging("cases", found, PAGE);
  const clear = (): void => {
    onFilter(NO_FILTER);
  };
  const aside = (
    <span class="row">
      <span class="muted" role="status">
        {found.length} of {counted(breakdown.cases.length, "case")}
        {filter.gate && <Text of={`, behind the ${label(filter.gate).toLowerCase()} gate`} />}
      </span>
      {Object.values(filter).some(Boolean) && (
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
