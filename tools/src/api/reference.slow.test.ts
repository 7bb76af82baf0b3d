import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../repository.js";
import { errorSites, errorsPage } from "./error-codes.js";
import { missingTypes } from "./missing-types.js";
import { indexPage, referencePage } from "./reference-page.js";
import { readApi } from "./surface.js";

const api = readApi();
const pathOf = (name: string) => join(ROOT, `docs/api/${name}.md`);

// A signature that narrows or goes is a breaking change. `npm run snapshots` writes the pages again.
test.for(api.surfaces)("the signatures of $name are those in the reference", async (surface) => {
  await expect(referencePage(surface)).toMatchFileSnapshot(pathOf(surface.name));
});

test("the reference lists every package and every error code", async () => {
  await expect(indexPage(api.surfaces)).toMatchFileSnapshot(pathOf("README"));
  await expect(errorsPage(errorSites(api.sources))).toMatchFileSnapshot(pathOf("errors"));
});

test.for(api.surfaces)("$name exports the types in its own signatures", (surface) => {
  expect(missingTypes(api, surface).map(({ name }) => name)).toEqual([]);
});

test("no name means two things", () => {
  const current = api.surfaces
    .flatMap(({ entryPoints }) => entryPoints)
    .flatMap(({ specifier, names }) => (specifier.endsWith("/internal") ? [] : names))
    .filter(({ deprecation }) => deprecation === undefined);
  const meanings = new Map(current.map(({ name, symbol }) => [name, symbol]));
  const twins = current.filter(({ name, symbol }) => meanings.get(name) !== symbol);
  expect(twins.map(({ name }) => name)).toEqual([]);
});
