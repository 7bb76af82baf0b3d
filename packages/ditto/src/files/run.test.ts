import { expect, test } from "vitest";
import { dittoFiles, SEED } from "../../test/runs.js";
import { parseDittoArtifact, readDittoRun } from "../index.js";

const { artifact, transcript } = dittoFiles(8);

test.each([
  [`{"seed":${SEED},`, SEED],
  ['{"seed": -9223372036854775808 ,', "-9223372036854775808"],
  [`\ufeff{"x":{"seed":1},"y":"\\"seed\\":2\\\\",\r\n"seed":${SEED},`, SEED],
  [`{"seed":"${SEED}",`, SEED],
])("reads the seed of %j exactly", (start, seed) => {
  expect(parseDittoArtifact(`${start}"bench_version":8,"tool_cases":null}`).seed).toBe(seed);
});

test.each(["7.3e18", "9223372036854775808", "true", '1,"seed":2'])(
  "refuses the seed %s",
  (seed) => {
    expect(() => parseDittoArtifact(`{"seed":${seed},"tool_cases":[]}`, "a.json")).toThrow(
      "a.json: seed is not one signed 64-bit integer",
    );
  },
);

test.each([
  ["DATASET_MISMATCH", `${artifact}\n`, transcript],
  ["DATASET_MISMATCH", artifact, transcript.replace("dataset_sha256", "other")],
  ["SEED_MISMATCH", artifact, dittoFiles(8, String(BigInt(SEED) + 1n)).transcript],
  ["VERSION_MISMATCH", artifact, dittoFiles(7).transcript],
  ["WRONG_FORMAT", transcript, artifact],
  ["CUT_OFF", artifact, transcript.slice(0, 200)],
  ["INVALID_FIELD", artifact, transcript.replace('"Done."', "7")],
])("%#: refuses with %s", (code, first, second) => {
  expect(() => readDittoRun(first, second)).toThrow(expect.objectContaining({ code }));
});
