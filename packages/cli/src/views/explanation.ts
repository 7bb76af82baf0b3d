import type { ExplainedCase } from "@tallyproof/composite";
import type { AnswerKey, ExpectedCall, ToolCall, ToolCase } from "@tallyproof/core";
import type { ToolStep } from "@tallyproof/grader";
import { facts } from "../terminal/table.js";
import { oneLine, paragraphs, plural } from "../terminal/text.js";

/** A harness may answer with megabytes. `--json` has all of it. */
const MAX_SHOWN = 600;

type Row = readonly [label: string, value: string | undefined];

function keyRows(label: string, key: AnswerKey): Row[] {
  const items = key.items?.map(({ value }) => value).join("; ");
  return [
    [label, `${key.expected} (${key.kind})`],
    ["Items", items],
    ["Options", key.options?.join("; ")],
    ["Also right", key.accept?.join("; ")],
    ["Decoys", key.decoys?.join("; ")],
    ["Other user's", key.foreign?.join("; ")],
    ["Bait", [key.bait, key.baitTool].filter(Boolean).join("; ")],
  ];
}

function expectedView({ name, requiredArgs, matchers = {} }: ExpectedCall): string {
  const matched = Object.entries(matchers).map(
    ([argument, { value, accept = [] }]) => [argument, [value, ...accept]] as const,
  );
  const wanted = Object.entries({ ...requiredArgs, ...Object.fromEntries(matched) }).map(
    ([argument, values]) => `${argument}: ${values.map((one) => JSON.stringify(one)).join(" or ")}`,
  );
  return `${name}(${wanted.join(", ")})`;
}

function planRows({ expectedCalls, unordered, resultUsage, remembered }: ToolCase): Row[] {
  const plan = expectedCalls.map(expectedView).join(unordered ? " and " : " then ");
  const decoy = resultUsage?.decoy === undefined ? "" : `, and not ${resultUsage.decoy}`;
  return [
    ["Expected", plan || "no call"],
    ["Must quote", resultUsage && resultUsage.needle + decoy],
    ...(remembered ? keyRows("Must recall", remembered) : []),
  ];
}

function callsView(calls: readonly ToolCall[] = []): string {
  return calls.map(({ name, args = {} }) => `${name}(${JSON.stringify(args)})`).join(", ");
}

function stepRows({ rule, score, explanation, parts = {}, faults = [] }: ToolStep): Row[] {
  const figures = Object.entries(parts).map(([name, value]) => `${name} ${value.toFixed(2)}`);
  const detail = figures.length > 0 ? figures.join(", ") : explanation;
  return [
    ["Step", `${score} after ${rule}: ${detail}`],
    ...faults.slice(1).map((fault): Row => ["Also", fault.explanation]),
  ];
}

function caseView(explained: ExplainedCase): string {
  const { caseId, type, family, score, response, observedCalls } = explained;
  const steps = explained.type === "tool" && score < 1 ? explained.steps : [];
  const rows: Row[] = [
    ["Question", explained.question],
    ...(explained.type === "tool" ? planRows(explained.case) : keyRows("Key", explained.case.key)),
    ["Response", response?.text.trim() ? response.text : "(none)"],
    ["Bare answer", response?.answer],
    ["Abstained", response?.abstain ? "yes" : undefined],
    ["Calls seen", callsView(observedCalls)],
    ["Calls claimed", observedCalls.length > 0 ? undefined : callsView(response?.reportedCalls)],
    ...steps.flatMap(stepRows),
    ["Decided by", `${explained.rule} (${explained.reason}): ${explained.explanation}`],
    ["On the words", explained.words],
  ];
  const filled = rows.flatMap(([label, value]) =>
    value ? [[`  ${label}`, oneLine(value, MAX_SHOWN)] as const] : [],
  );
  return `${oneLine(`Score ${score} for ${type} case ${caseId} (${family})`)}\n${facts(filled)}`;
}

/** Each case with all that went into its score. `total` counts those filtered out too. */
export function explanationsView(cases: readonly ExplainedCase[], total: number): string {
  return paragraphs(...cases.map(caseView), `Shown: ${cases.length} of ${plural(total, "case")}.`);
}
