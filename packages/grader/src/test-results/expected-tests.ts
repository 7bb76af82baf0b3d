import { defineFormat, type FileFormat } from "@tallyproof/core";
import * as z from "zod";

/** The tests that a patch must pass, known before it runs. One that is missing has failed. */
export interface ExpectedTests {
  /** Tests that fail before the fix. Each must pass; a skip fails. */
  readonly failToPass?: readonly string[];
  /** Tests that pass before the fix. None may fail; a skip is no regression. */
  readonly passToPass?: readonly string[];
  /** Tests that must pass, whatever they did before, as in an exercise with a stub. */
  readonly mustPass?: readonly string[];
  /** Whether tests that are in no list must pass too, unless they are skipped. Default false. */
  readonly othersMustPass?: boolean;
  /**
   * The tests for which an expected failure is a pass. Default: all, as in SWE-bench. Code under
   * test can mark the running test as one, so give this list whenever you know it.
   */
  readonly mayFail?: readonly string[];
}

/** A task's `tests/expected.json`. */
export interface ExpectedTestsFile extends ExpectedTests {
  readonly format: "tallyproof/expected-tests";
  readonly formatVersion: 1;
}

/** Reads an {@link ExpectedTestsFile}. */
export const expectedTestsFormat: FileFormat<ExpectedTestsFile> = /* @__PURE__ */ defineFormat(
  "tallyproof/expected-tests",
  1,
  () => {
    const names = z.array(z.string().min(1)).optional();
    return z
      .strictObject({
        format: z.literal("tallyproof/expected-tests"),
        formatVersion: z.literal(1),
        failToPass: names,
        passToPass: names,
        mustPass: names,
        othersMustPass: z.boolean().optional(),
        mayFail: names,
      })
      .refine(
        ({ failToPass = [], mustPass = [], othersMustPass = false }) =>
          failToPass.length + mustPass.length > 0 || othersMustPass,
        "expected a test in failToPass or mustPass, or else doing nothing solves the task",
      );
  },
);
