import type { ComponentChildren, JSX } from "preact";
import type { Breakdown, Factor } from "../../engine/run-view.js";
import { counted, figure, label } from "../../wording.js";
import { Bar, Card } from "../parts/layout.js";
import { Text } from "../parts/text.js";
import type { OnFilter } from "./case-filter.js";

interface StepProps {
  readonly kind: "mean" | "sum" | "gate";
  readonly name: string;
  readonly text: string;
  readonly share: number;
  readonly lost?: number;
  readonly children?: ComponentChildren;
}

function Step({ kind, name, text, share, lost, children }: StepProps): JSX.Element {
  return (
    <li class={`bar-row ${kind}`}>
      <Text of={name} />
      <Bar share={share} lost={lost} />
      <span class="number">{text}</span>
      {children && <p class="muted">{children}</p>}
    </li>
  );
}

function Gate({
  gate,
  before,
  onFilter,
}: {
  gate: Factor;
  before: number;
  onFilter: OnFilter;
}): JSX.Element {
  const { factor, explanation, caseIds = [] } = gate;
  const [name, share] = [label(gate.name), before * factor];
  const showCases = (): void => {
    onFilter({ gate: gate.name });
  };
  return (
    <Step kind="gate" name={name} text={`× ${figure(factor)}`} share={share} lost={before - share}>
      <Text of={explanation} />{" "}
      {caseIds.length > 0 && (
        <button class="link" onClick={showCases}>
          See {counted(caseIds.length, "case")}
        </button>
      )}
    </Step>
  );
}

interface WaterfallProps {
  readonly breakdown: Breakdown;
  readonly onFilter: OnFilter;
}

/** From the two means, through each gate, to the composite. */
export function Waterfall({ breakdown, onFilter }: WaterfallProps): JSX.Element {
  const { toolMean, memoryMean, meanBeforeGates, gates, composite, standardError } = breakdown;
  const before = (index: number): number =>
    gates.slice(0, index).reduce((value, { factor }) => value * factor, meanBeforeGates);
  const has = (wanted: string): boolean => breakdown.cases.some(({ type }) => type === wanted);
  const plain = (share: number) => ({ share, text: figure(share) });
  return (
    <Card title="Composite">
      <p class="hero">
        {breakdown.isCeiling && <span class="muted">at most </span>}
        <strong>{figure(composite, 6)}</strong>{" "}
        <span class="muted">± {figure(standardError, 6)}</span>
      </p>
      <ol class="bars waterfall">
        {has("tool") && <Step kind="mean" name="Tool mean" {...plain(toolMean)} />}
        {has("memory") && <Step kind="mean" name="Memory mean" {...plain(memoryMean)} />}
        <Step kind="sum" name="Before gates" {...plain(meanBeforeGates)} />
        {gates.map((gate, index) => (
          <Gate key={index} gate={gate} before={before(index)} onFilter={onFilter} />
        ))}
        <Step kind="sum" name="Composite" {...plain(composite)} />
      </ol>
    </Card>
  );
}
