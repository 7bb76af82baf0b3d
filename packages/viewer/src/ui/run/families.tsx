import type { FamilyResult } from "@tallyproof/composite";
import type { JSX } from "preact";
import { figure } from "../../wording.js";
import { Bar, Card } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Text } from "../parts/text.js";
import { familyKey, type OnFilter } from "./case-filter.js";

const PAGE = 10;

interface FamiliesProps {
  readonly families: readonly FamilyResult[];
  readonly onFilter: OnFilter;
}

function FamilyList({ title, families, onFilter }: FamiliesProps & { title: string }): JSX.Element {
  const [shown, more] = usePaging(
    `${families[0]?.type ?? ""}.families`,
    families.toSorted((a, b) => a.mean - b.mean),
    PAGE,
  );
  return (
    <Card title={title} aside={<span class="muted">Weakest first</span>}>
      <ul class="bars families">
        {shown.map((family) => (
          <li key={family.family}>
            <button
              class="bar-row"
              onClick={() => {
                onFilter({ group: familyKey(family) });
              }}
            >
              <span>
                <Text of={family.family} /> <span class="muted">({family.cases})</span>
              </span>
              <Bar share={family.mean} />
              <span class="number">{figure(family.mean, 2)}</span>
            </button>
          </li>
        ))}
      </ul>
      {families.length === 0 && <p class="empty">This run has none.</p>}
      {more}
    </Card>
  );
}

export function Families({ families, onFilter }: FamiliesProps): JSX.Element {
  const ofType = (wanted: string) => families.filter(({ type }) => type === wanted);
  return (
    <div class="columns">
      <FamilyList title="Tool families" families={ofType("tool")} onFilter={onFilter} />
      <FamilyList title="Memory families" families={ofType("memory")} onFilter={onFilter} />
    </div>
  );
}
