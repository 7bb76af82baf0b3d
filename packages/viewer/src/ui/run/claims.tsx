import type { Difference } from "@tallyproof/composite";
import type { JSX } from "preact";
import type { Claim } from "../../engine/run-view.js";
import { counted, figure, label } from "../../wording.js";
import { Card } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Badge } from "../parts/status.js";
import { Text } from "../parts/text.js";
import type { OnFilter } from "./case-filter.js";

function ClaimRow({ name, claimed, recomputed, status }: Claim): JSX.Element {
  // Two figures that differ must never be shown alike.
  const looksAlike = status === "differs" && figure(claimed, 6) === figure(recomputed, 6);
  const shown = (value?: number): string => (looksAlike ? String(value) : figure(value, 6));
  return (
    <tr>
      <th scope="row">
        <Text of={label(name)} />
      </th>
      <td class="number">
        <div class="figures">
          {shown(claimed)}
          {status === "differs" && <span class="ours">is {shown(recomputed)}</span>}
        </div>
      </td>
      <td class="check">
        <Badge status={status} />
      </td>
    </tr>
  );
}

export function Claims({ claims }: { readonly claims: readonly Claim[] }): JSX.Element | null {
  if (claims.length === 0) return null;
  return (
    <Card title="Claimed figures">
      <table>
        <thead>
          <tr>
            <th>Figure</th>
            <th class="number">Claimed</th>
            <th class="check">Recomputed</th>
          </tr>
        </thead>
        <tbody>
          {claims.map((claim) => (
            <ClaimRow key={claim.name} {...claim} />
          ))}
        </tbody>
      </table>
    </Card>
  );
}

interface DifferencesProps {
  readonly differences: readonly Difference[];
  readonly onFilter: OnFilter;
}

export function Differences({ differences, onFilter }: DifferencesProps): JSX.Element | null {
  const [shown, more] = usePaging("differences", differences, 8);
  if (differences.length === 0) return null;
  const link = (caseId: string) => (
    <button
      class="link"
      onClick={() => {
        onFilter({ query: caseId });
      }}
    >
      <Text of={caseId} />
    </button>
  );
  return (
    <Card
      title="Differences"
      aside={<span class="muted">{counted(differences.length, "field")}</span>}
    >
      <table class="even">
        <thead>
          <tr>
            {["Case", "Field", "Claimed", "Recomputed"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ caseId, field, published, recomputed }, index) => (
            <tr key={index}>
              <td>{caseId === undefined ? "The whole run" : link(caseId)}</td>
              {[field, JSON.stringify(published), JSON.stringify(recomputed)].map(
                (text, column) => (
                  <td key={column}>
                    <Text of={text} />
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </Card>
  );
}
