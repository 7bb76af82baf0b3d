// What the grader reads of its arguments, for callers in plain JavaScript.
import { checkShape, type Shape } from "@tallyproof/core/internal";

const TEXTS: Shape = ["text"];

export const CALLS: Shape = [{ name: "text" }];

export const KEY: Shape = {
  kind: "text",
  expected: "text",
  "accept?": TEXTS,
  "items?": [{ value: "text", "accept?": TEXTS, "kind?": "text" }],
  "options?": TEXTS,
  "decoys?": TEXTS,
  "foreign?": TEXTS,
  "bait?": "text",
  "baitTool?": "text",
  "knownValues?": TEXTS,
};

export const RESPONSE: Shape = {
  text: "text",
  "answer?": "text",
  "abstain?": "true or false",
  "reportedCalls?": CALLS,
};

export const TOOL_CASE: Shape = {
  "prompt?": "text",
  expectedCalls: [
    { name: "text", requiredArgs: "an object", "matchers?": "an object", "forbiddenArgs?": TEXTS },
  ],
  "maxCalls?": "a number",
  "resultUsage?": { needle: "text", "decoy?": "text" },
  "remembered?": KEY,
};

export const MEMORY_RULES: Shape = {
  disqualifiers: [{ id: "text", check: "a function" }],
  kinds: [{ id: "text", name: "text", grade: "a function" }],
  correctAt: "a number",
};

export const TOOL_RULES: Shape = {
  accuracy: [{ id: "text", judge: "a function" }],
  adjustments: [{ id: "text", adjust: "a function" }],
};

const checked = /* @__PURE__ */ new WeakMap<object, Shape>();

/** For what all the cases of a run share, and which would otherwise take a fifth of its time. */
export function checkOnce(name: string, value: object, shape: Shape): void {
  if (checked.get(value) !== shape) checked.set(checkShape(name, value, shape), shape);
}
