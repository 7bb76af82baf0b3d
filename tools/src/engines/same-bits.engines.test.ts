import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../../../packages/viewer/test/chromium.js";
import { run, scratchFolder, tallyproof } from "../../test/programs.js";
import { userBundle } from "../packages/user-bundle.js";
import { ROOT } from "../repository.js";

interface Place {
  readonly zone: string;
  readonly locale: string;
}

/** What the corpus prints: its hashes, and where it found itself. */
interface Outcome extends Place {
  readonly hashes: Record<string, string>;
}

const HOME: Place = { zone: "UTC", locale: "en-US" };
// Turkish has its own capital I and decimal comma, and this zone is 12:45 or 13:45 ahead.
const ABROAD: Place = { zone: "Pacific/Chatham", locale: "tr-TR" };

const folder = scratchFolder();
const script = join(folder, "corpus.mjs");

/** A ledger's larger objects are gzipped. */
const textOf = (bytes: Buffer): string => String(bytes[0] === 0x1f ? gunzipSync(bytes) : bytes);

function readTexts(root: string, pattern: RegExp): Record<string, string> {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  return Object.fromEntries(
    paths
      .filter((path) => pattern.test(path))
      .map((path) => [path, textOf(readFileSync(join(root, path)))]),
  );
}

async function writeScript(): Promise<void> {
  await tallyproof(folder, "demo", "--out", "ledger");
  const sources = Object.values(
    readTexts(join(ROOT, "examples/memory-harness/src"), /^(memory|skills).*\.ts$/),
  );
  const input = {
    sources,
    gzipped: sources.map((text) => gzipSync(text).toString("base64")),
    ledger: readTexts(join(folder, "ledger"), /\.jsonl?$/),
  };
  const { code } = await userBundle(`
    import { corpusHashes } from "./src/engines/corpus.ts";
    const hashes = await corpusHashes(${JSON.stringify(input)});
    const { timeZone: zone, locale } = new Intl.DateTimeFormat().resolvedOptions();
    export const outcome = { hashes, zone, locale };
    console.log(JSON.stringify(outcome));`);
  writeFileSync(script, code);
}

async function inProgram(path: string, args: string[], { zone, locale }: Place): Promise<Outcome> {
  if (!existsSync(path)) throw new Error(`${path} is missing. Run .ci/get-engines.`);
  const language = `${locale.replace("-", "_")}.UTF-8`;
  const env = { HOME: folder, TZ: zone, LC_ALL: language, DENO_NO_UPDATE_CHECK: "1" };
  return JSON.parse(await run(path, [...args, script], { cwd: folder, env }));
}

async function inChromium({ zone, locale }: Place): Promise<Outcome> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ timezoneId: zone, locale });
    const code = JSON.stringify(readFileSync(script, "utf8"));
    const url = `URL.createObjectURL(new Blob([${code}], { type: "text/javascript" }))`;
    return await page.evaluate<Outcome>(`import(${url}).then((module) => module.outcome)`);
  } finally {
    await browser.close();
  }
}

const fetched =
  (path: string, ...args: string[]) =>
  (place: Place) =>
    inProgram(join(ROOT, ".engines", path), args, place);

const engines = {
  "Node 20": fetched("node-20/bin/node"),
  "Node 24": fetched("node-24/bin/node"),
  Bun: fetched("node_modules/bun/bin/bun.exe"),
  Deno: fetched("node_modules/deno/deno", "run"),
  Chromium: inChromium,
};

let expected: Outcome["hashes"];
beforeAll(async () => {
  await writeScript();
  expected = (await inProgram(process.execPath, [], HOME)).hashes;
  console.log(expected);
}, 600_000);

describe.for(Object.entries(engines))("%s", ([name, compute]) => {
  test.for([HOME, ABROAD])("gives the same hashes in $zone, $locale", async (place) => {
    const { hashes, zone, locale } = await compute(place);
    expect(hashes).toEqual(expected);
    expect(zone).toBe(place.zone);
    // Bun keeps en-US here, whatever LC_ALL says.
    if (name !== "Bun") expect(locale).toBe(place.locale);
  });
});
