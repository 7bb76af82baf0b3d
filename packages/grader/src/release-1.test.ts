import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { frozenVerdicts } from "../test/frozen-verdicts.js";
import * as grader from "./index.js";

// If this fails, the change belongs in a new version. The fixtures are never made again.
test("version 1 gives every verdict that release 1 gave", () => {
  const frozen = frozenVerdicts(fileURLToPath(new URL("../fixtures/release-1", import.meta.url)));
  const changed = frozen
    .map(({ input, expected, replay }) => ({ input, expected, actual: replay(grader) }))
    .filter(({ expected, actual }) => !isDeepStrictEqual(expected, actual));
  expect(frozen.length).toBeGreaterThan(2000);
  expect(changed).toEqual([]);
});
