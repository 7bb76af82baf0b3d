import type { GateResult, Report } from "@tallyproof/composite";
import { shortId } from "@tallyproof/ledger/internal";
import { facts, table } from "../terminal/table.js";
import { paragraphs, plural } from "../terminal/text.js";
import { figure } from "./figures.js";

/** Each gate with its factor and its reason. */
export function gatesView(gates: readonly GateResult[]): string | undefined {
  if (gates.length === 0) return undefined;
  return table(
    ["Gate", "Factor", "Why"],
    gates.map(({ name, factor, explanation }) => [name, figure(factor), explanation]),
  );
}

function familiesView({ families }: Report): string {
  return table(
    ["Type", "Family", "Cases", "Mean"],
    families.map(({ type, family, cases, mean }) => [type, family, cases, mean.toFixed(3)]),
  );
}

function runView(report: Report): string {
  const { seed, size, generatorVersion, ruleset, telemetry } = report;
  const { modelUsage: usage } = telemetry;
  const model =
    usage && `${usage.model}, ${usage.promptTokens} tokens in and ${usage.outputTokens} out`;
  const origin =
    generatorVersion === 0 ? "imported" : `${size}, generator version ${generatorVersion}`;
  return facts([
    ["Seed", seed],
    ["Dataset", `${origin} (${shortId(report.datasetHash)})`],
    ["Ruleset", `${ruleset.id} (${shortId(ruleset.hash)})`],
    ...report.pluginHashes.map((hash) => ["Plug-in", shortId(hash)] as const),
    ["Cases", `${report.cases.length}, of which ${telemetry.failedCases} got no response`],
    ["Latency", `median ${Math.round(telemetry.medianLatencyMs)} ms; never scored`],
    ...(model ? [["Model", `${model}; never scored`] as const] : []),
  ]);
}

function scoreView(report: Report): string {
  const half = (type: string, name: string, mean: number): [string, string][] => {
    const { length } = report.cases.filter((result) => result.type === type);
    return length === 0 ? [] : [[name, `${figure(mean)} over ${plural(length, "case")}`]];
  };
  return facts([
    ...half("tool", "Tool mean", report.toolMean),
    ...half("memory", "Memory mean", report.memoryMean),
    ["Before gates", figure(report.meanBeforeGates)],
    ["Composite", `${figure(report.composite)} ± ${figure(report.standardError)}`],
  ]);
}

/** A report for a person. The score comes last, where a terminal leaves it in sight. */
export function reportView(report: Report): string {
  return paragraphs(
    familiesView(report),
    runView(report),
    gatesView(report.gates),
    scoreView(report),
  );
}
