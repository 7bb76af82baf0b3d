import type { ExplainedCase, ToolCaseResult } from "@tallyproof/composite";
import type { AnswerKey, ToolCall, ToolCase } from "@tallyproof/core";
import type { JSX } from "preact";
import { figure } from "../../wording.js";
import { type Fact, Facts, Notes } from "../parts/layout.js";
import { Quote, Text } from "../parts/text.js";

function code(lines: readonly string[]): JSX.Element | undefined {
  if (lines.length === 0) return undefined;
  return (
    <code>
      <Quote of={lines.join("\n")} />
    </code>
  );
}

function callsOf(calls: readonly ToolCall[] = []): JSX.Element | undefined {
  return code(calls.map(({ name, args = {} }) => `${name} ${JSON.stringify(args)}`));
}

function keyFacts(name: string, { expected, kind, ...key }: AnswerKey): Fact[] {
  const lists = {
    Items: key.items?.map(({ value }) => value),
    Options: key.options,
    "Also right": key.accept,
    Decoys: key.decoys,
    "Another user's": key.foreign,
    Bait: [key.bait, key.baitTool].filter(Boolean),
  };
  const rest = Object.entries(lists).map(([each, list]): Fact => [each, list?.join(" · ")]);
  return [[name, `${expected} (${kind})`], ...rest];
}

function planFacts({ expectedCalls, unordered, resultUsage, remembered }: ToolCase): Fact[] {
  const plan = expectedCalls.map(({ name, requiredArgs, matchers = {} }) => {
    const matched = Object.entries(matchers).map(
      ([argument, { value, accept = [] }]) => [argument, [value, ...accept]] as const,
    );
    return `${name} ${JSON.stringify({ ...requiredArgs, ...Object.fromEntries(matched) })}`;
  });
  return [
    [unordered ? "Expected, any order" : "Expected", code(plan) ?? "No call"],
    ["Must quote", resultUsage?.needle],
    ["Must not quote", resultUsage?.decoy],
    ...(remembered ? keyFacts("Must recall", remembered) : []),
  ];
}

function stepFacts({ steps }: ToolCaseResult): Fact[] {
  return steps.map(({ rule, score, explanation, parts = {}, faults = [] }) => {
    const figures = Object.entries(parts).map(([name, value]) => `${name} ${figure(value, 2)}`);
    const step = (
      <>
        <Text of={`${rule}: ${figures.join(", ") || explanation}`} />
        {faults.length > 1 && <Notes of={faults.map((fault) => fault.explanation)} />}
      </>
    );
    return [`${figure(score, 2)} after`, step];
  });
}

function responseFacts({ response, span, observedCalls }: ExplainedCase): Fact[] {
  const quoted = (field: "text" | "answer"): JSX.Element | undefined => {
    const text = response?.[field];
    return text?.trim() ? (
      <Quote of={text} mark={span?.field === field ? span : undefined} />
    ) : undefined;
  };
  return [
    ["Response", quoted("text") ?? <span class="muted">None</span>],
    ["Bare answer", quoted("answer")],
    ["Abstained", response?.abstain ? "Yes" : undefined],
    ["Calls seen", callsOf(observedCalls)],
    ["Calls claimed", observedCalls.length > 0 ? undefined : callsOf(response?.reportedCalls)],
  ];
}

/** All that went into one case's score, with the deciding words highlighted. */
export function CaseDetail({ explained }: { readonly explained: ExplainedCase }): JSX.Element {
  const verdict = (
    <strong>
      <Text of={explained.explanation} />
    </strong>
  );
  return (
    <Facts
      of={[
        ["Verdict", verdict],
        ["Question", <Quote of={explained.question} />],
        ...responseFacts(explained),
        ...(explained.type === "tool"
          ? [...planFacts(explained.case), ...stepFacts(explained)]
          : keyFacts("Answer key", explained.case.key)),
        ["Deciding rule", explained.rule],
        ["Case", explained.caseId],
      ]}
    />
  );
}
