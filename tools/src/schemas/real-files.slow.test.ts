import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseJsonLines } from "@tallyproof/core";
import { Ajv2020 } from "ajv/dist/2020.js";
import { beforeAll, expect, test } from "vitest";
import { readCommentedJson } from "../../../packages/cli/src/project/config.js";
import { scratchFolder, tallyproof } from "../../test/programs.js";
import { ROOT } from "../repository.js";
import { schemaFileName } from "./json-schema.js";

const folder = scratchFolder();

/** A ledger's larger objects are gzipped. */
function readJson(...path: string[]) {
  const bytes = readFileSync(join(...path));
  return JSON.parse(String(bytes[0] === 0x1f ? gunzipSync(bytes) : bytes));
}

// Ajv shares no code with zod, and is given nothing but the published files.
const ajv = new Ajv2020({ strictTypes: false, strictTuples: false });
const schemas = readdirSync(join(ROOT, "schemas"));
for (const name of schemas) ajv.addSchema(readJson(ROOT, "schemas", name), name);

function problemOf(file: unknown): string | undefined {
  const name = schemaFileName(file as { format: string; formatVersion: number });
  return ajv.validate(name, file) ? undefined : `${name}: ${ajv.errorsText()}`;
}

beforeAll(async () => {
  const local = ["--sandbox", "local"];
  await tallyproof(folder, "init");
  await tallyproof(folder, "round", "--out", "public", ...local);
  const submission = ["--submission", join(ROOT, "examples/memory-harness"), ...local];
  await tallyproof(folder, "run", ...submission, "--seed", "42", "--size", "small", "--out", "run");
});

test("every schema compiles", () => {
  for (const name of schemas) expect(ajv.getSchema(name)).toBeTypeOf("function");
});

test("each file that a run and a round write fits its schema", () => {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".json"))
    .map((path) => readJson(folder, path))
    .filter((file) => "format" in file);
  expect(files.flatMap((file) => problemOf(file) ?? [])).toEqual([]);
  expect(files.map(({ format }) => format)).toEqual(
    expect.arrayContaining(
      ["dataset", "transcript", "report", "fingerprint"].map((name) => `tallyproof/${name}`),
    ),
  );
});

test("so does each record of the ledger", () => {
  const records = parseJsonLines(readFileSync(join(folder, "public/ledger.jsonl")));
  expect(records.length).toBeGreaterThan(10);
  expect(records.flatMap(({ value }) => problemOf(value) ?? [])).toEqual([]);
});

test("and the config that init writes", async () => {
  const config = await readCommentedJson(join(folder, "tallyproof.config.jsonc"));
  expect(problemOf(config)).toBeUndefined();
});

test("a damaged file does not", () => {
  const report = readJson(folder, "run/report.json");
  const transcript = readJson(folder, "run/transcript.json");
  expect(problemOf({ ...report, composite: 1.5 })).toContain("composite must be <= 1");
  expect(problemOf({ ...transcript, seed: 42 })).toContain("seed must be string");
});
