// What scoring reads of its arguments, for callers in plain JavaScript. The grader checks each case.
import type { Shape } from "@tallyproof/core/internal";

const CASES: Shape = [{ id: "text", family: "text", "twinGroup?": "text" }];
const RULES: Shape = [{ id: "text" }];
const GATES: Shape = [{ id: "text", name: "text", measure: "a function" }];
const FORMULA: Shape = { id: "text", average: "a function", applyGates: "a function" };
const MEMORY: Shape = { disqualifiers: RULES, kinds: RULES };
const TOOLS: Shape = { accuracy: RULES, adjustments: RULES };

export const DATASET: Shape = {
  "seed?": "text",
  "size?": "text",
  "generatorVersion?": "a number",
  toolCases: CASES,
  memoryCases: CASES,
};

export const TRANSCRIPT: Shape = {
  "seed?": "text",
  "size?": "text",
  "generatorVersion?": "a number",
  "datasetHash?": "text",
  cases: [
    {
      caseId: "text",
      "response?": {
        text: "text",
        "answer?": "text",
        "promptTokens?": "a number",
        "outputTokens?": "a number",
      },
      "latencyMs?": "a number",
      "failure?": { code: "text", message: "text" },
      observedCalls: [{ name: "text" }],
    },
  ],
  "modelUsage?": "an object",
};

export const RESULTS: Shape = [
  { caseId: "text", "span?": { field: "text", start: "a number", end: "a number" } },
];

export const TASK_RULES = {
  weights: "an object",
  "gates?": GATES,
  "formula?": FORMULA,
  "memory?": MEMORY,
  "tools?": TOOLS,
} as const;

export const RULESET: Shape = {
  id: "text",
  weights: "an object",
  gates: GATES,
  formula: FORMULA,
  memory: MEMORY,
  tools: TOOLS,
};

export const CHANGES: Shape = {
  id: "text",
  "description?": "text",
  "weights?": "an object",
  "gates?": GATES,
  "formula?": FORMULA,
  "memory?": MEMORY,
  "tools?": TOOLS,
  "kinds?": RULES,
  "disqualifiers?": RULES,
  "accuracy?": RULES,
  "adjustments?": RULES,
  "without?": ["text"],
};
