import { fileURLToPath } from "node:url";
import { hashJson } from "@tallyproof/core";
import { expect, test } from "vitest";
import { frozenVerdicts } from "../../test/frozen-verdicts.js";
import * as grader from "../index.js";

const secondVersion = {
  memoryRules: grader.memoryRulesV2,
  gradeMemoryCase: grader.gradeMemoryCase,
  gradeToolCase: (toolCase, response, options) =>
    grader.gradeToolCase(toolCase, response, {
      ...options,
      rules: grader.toolRulesV2(),
      memoryRules: grader.memoryRulesV2(),
    }),
};

// These inputs exercise every cue. If this fails, the change belongs in a new version.
test("version 2 gives the same whole verdicts as ever", () => {
  const inputs = frozenVerdicts(
    fileURLToPath(new URL("../../fixtures/release-1", import.meta.url)),
  );
  expect(hashJson(inputs.map(({ replay }) => replay(secondVersion)))).toMatchInlineSnapshot(
    `"ffad7f1ad4e3f44ded2f72da4c26a40590ad07f5a4dd90ff1ab40dfc800a868e"`,
  );
});
