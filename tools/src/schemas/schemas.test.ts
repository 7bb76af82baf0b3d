import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { FileFormat } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { expect, test } from "vitest";
import { configFormat } from "../../../packages/cli/src/project/config.js";
import { listLibraries, ROOT } from "../repository.js";
import { jsonSchemaText, schemaFileName } from "./json-schema.js";

const isFormat = (value: unknown): value is FileFormat<unknown> =>
  isRecord(value) && "formatVersion" in value && typeof value.schema === "function";

const libraries: object[] = await Promise.all(
  listLibraries().map(({ folder }) => import(join(folder, "src/index.ts"))),
);
const formats = [configFormat, ...libraries.flatMap(Object.values).filter(isFormat)];
const names = formats.map(schemaFileName);

// `npm run snapshots` writes them again.
test.for(formats)("the published schema of $format is current", async (format) => {
  const path = join(ROOT, "schemas", schemaFileName(format));
  await expect(jsonSchemaText(format)).toMatchFileSnapshot(path);
});

test("docs/formats.md lists every schema, and each has a format", () => {
  const page = readFileSync(join(ROOT, "docs/formats.md"), "utf8");
  const withoutVersion = (name: string) => name.replace(/\.v\d+\.json$/, "");
  const known = new Set(names.map(withoutVersion));
  const published = readdirSync(join(ROOT, "schemas"));
  expect(names.filter((name) => !page.includes(`(../schemas/${name})`))).toEqual([]);
  expect(published.filter((name) => !known.has(withoutVersion(name)))).toEqual([]);
});
