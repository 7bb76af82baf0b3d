import { join } from "node:path";
import { scoreRun } from "@tallyproof/composite";
import { hashJson, randomStream } from "@tallyproof/core";
import { formatDittoReport, readDittoRun, rescoreDittoRun } from "@tallyproof/ditto";
import { expect, test } from "vitest";
import { bannerWith, drop, factOf, onDisk, openPage, under } from "../../../test/browser.js";
import { dittoFile, file, program, sampleRun } from "../../../test/samples.js";

const [artifact, transcript] = [dittoFile("artifact"), dittoFile("transcript")];
const SOON = { timeout: 60_000 };
const kit = [file("Dockerfile", "FROM node"), file("kit.js", program("kit", 200))];
const miner = (name) => [
  ...kit,
  file("own.js", program(name)),
  file(".dockerignore", "dist"),
  file("dist/built.js", program("built", 400)),
];

test("a run's filters, open case, rules and scroll outlast a reload, a link and Back", async () => {
  const page = await openPage(
    { run: [artifact, transcript, dittoFile("report")] },
    { viewport: { width: 1000, height: 400 } },
  );
  await page.getByLabel("Ditto's rules").selectOption("july");
  await bannerWith(page, "Differs");
  await page.getByLabel("Score", { exact: true }).selectOption("zero");
  await page.getByLabel("Family").selectOption("memory");
  await page.getByLabel("Search questions").fill("e");
  await page.locator(".case summary").last().click();
  await page.locator(".case[open] .facts").waitFor();
  const view = async () => [
    await page.locator(".case[open]").innerText(),
    await page.getByRole("region", { name: "Cases" }).getByRole("status").innerText(),
    await page.locator("select, input").evaluateAll((all) => all.map(({ value }) => value)),
  ];
  const before = await view();
  expect(before[2]).toEqual(["july", "e", "zero", "memory", ""]);
  const scroll = () => page.evaluate(() => Math.round(scrollY));
  await page.evaluate(() => scrollTo(0, 500));
  await expect.poll(() => page.evaluate(() => history.state?.scroll), SOON).toBe(500);

  await page.reload();
  expect(await view()).toEqual(before);
  await expect.poll(scroll, SOON).toBe(500);
  await page.getByRole("link", { name: "Open" }).dispatchEvent("click");
  await page.getByRole("heading", { name: "Recompute a score" }).waitFor();
  await page.goBack();
  expect(await view()).toEqual(before);
  await expect.poll(scroll, SOON).toBe(500);

  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  expect(await view()).toEqual(before);
  await expect
    .poll(async () => (await page.locator(".case[open]").boundingBox()).y, SOON)
    .toBeLessThan(400);
});

test("a Ditto zero has its words marked, counts follow the filters, and practice is named", async () => {
  const text = Buffer.from(transcript.bytes).toString();
  const hedged = file("t.json", text.replace("in Ghent.", "in PORTO or Ghent."));
  const run = readDittoRun(artifact.bytes, hedged.bytes);
  const practice = formatDittoReport(rescoreDittoRun(run, { scope: "practice" }).report);
  const page = await openPage({ run: [artifact, hedged, file("report.json", practice)] });
  const onChain = `On the chain it would score ${rescoreDittoRun(run, { scope: "scored" }).composite}`;
  expect(await bannerWith(page, onChain)).toMatch(/^Partly checked/);
  await page.getByLabel("Ditto's rules").selectOption("scored");
  await bannerWith(page, "Differs");
  await page.getByLabel("Ditto's rules").selectOption("practice");
  await bannerWith(page, onChain);

  await page.getByLabel("Score", { exact: true }).selectOption("zero");
  await page.getByLabel("Reason").selectOption("distractor");
  expect(await page.locator(".filters option:checked").allTextContents()).toEqual([
    "Zero (1)",
    "Any family (1)",
    "Distractor (1)",
  ]);
  expect(await page.locator("option[value=match]").textContent()).toBe("Match (0)");
  await page.locator(".case summary").first().click();
  expect(await page.locator(".case[open] mark").innerText()).toBe("PORTO");
});

test("a second run may come file by file, and an imported one says what is trusted", async () => {
  const [first, second] = [sampleRun(), sampleRun(() => "No idea.")];
  const dataset = { ...first.dataset, generatorVersion: 0 };
  const imported = { ...first.transcript, generatorVersion: 0, datasetHash: hashJson(dataset) };
  const root = onDisk([
    ...[first, second].flatMap((run, at) => [
      file(`t${at}.json`, run.transcript),
      file(`r${at}.json`, run.report),
    ]),
    ...under("imported", [
      file("d.json", dataset),
      file("t.json", imported),
      file("r.json", scoreRun(dataset, imported)),
    ]),
  ]);
  const page = await openPage();
  await drop(page, join(root, "t0.json"), join(root, "r0.json"));
  await bannerWith(page, "Holds.");
  await drop(page, join(root, "r1.json"));
  await bannerWith(page, "Closed the earlier r0.json");
  await drop(page, join(root, "t1.json"));
  await bannerWith(page, "Closed the earlier t0.json");
  await bannerWith(page, "Holds.");
  expect(await page.locator(".above").innerText()).toBe("r1.json · t1.json");

  await drop(page, join(root, "imported"));
  await page.getByText("An imported dataset cannot be made again").waitFor();
  expect(await page.locator(".banner.holds").count()).toBe(0);
});

test("submissions come singly or with their kit, and no verdict outruns what was read", async () => {
  const random = randomStream("noise");
  const noise = {
    path: "blob.bin",
    bytes: Uint8Array.from({ length: 20_000 }, () => random.int(0, 255)),
  };
  const root = onDisk([
    ...["alice", "bob"].flatMap((name) => under(name, miner(name))),
    ...under("carol", [...miner("carol"), noise]),
    ...under("starter", kit),
    file("bob.zip", "PK"),
  ]);
  const page = await openPage();
  const dropAll = (...names) => drop(page, ...names.map((name) => join(root, name)));
  await dropAll("alice");
  await bannerWith(page, "Add the other submission");
  await dropAll("bob.zip");
  await bannerWith(page, "bob.zip is an archive, and this page unpacks only a .tar.gz");
  await dropAll("bob");
  expect(await bannerWith(page, "No starter kit was given")).not.toContain("held as a copy");
  expect(await page.locator("option", { hasText: "built.js" }).count()).toBe(0);
  expect(await factOf(page, "Algorithm")).toBe("Version 2");

  await dropAll("alice", "bob", "starter");
  await bannerWith(page, "Distinct. Their");
  await dropAll("alice", "carol");
  expect(await bannerWith(page, "Distinct in what could be read")).toContain("blob.bin");
  await dropAll("alice", "bob", "carol");
  await bannerWith(page, "Only two submissions can be compared");
});

test("the compared region outlasts a reload", async () => {
  const [one, two] = [program("one"), program("two", 20)];
  const a = { name: "a", files: [file("one.js", one), file("two.js", two)] };
  const page = await openPage({
    compare: { a, b: { name: "b", files: [file("b.js", `${two}\n${program("b")}\n${one}`)] } },
  });
  await page.getByRole("button", { name: "Next" }).click();
  await page.reload();
  expect(await page.getByLabel("Region", { exact: true }).inputValue()).toBe("1");
});
