import { join } from "node:path";
import { createTarGzip } from "nanotar";
import { expect, test } from "vitest";
import { entering, keep } from "../../../../validator/test/hosted-subnet.js";
import { bannerWith, drop, factOf, onDisk, openPage, under } from "../../../test/browser.js";
import {
  file,
  key,
  published,
  sampleLedger,
  simulatedHarness,
  toySubnet,
} from "../../../test/samples.js";

const ledger = await sampleLedger({ alice: 0.3, bob: 0.6 });
const edited = ledger.records.toString().replace('"name":"bob"', '"name":"b0b"');
const broken = [file("ledger.jsonl", edited), ...ledger.files.slice(1)];
const index = edited.split("\n").findIndex((line) => line.includes('"b0b"')) + 1;
const open = (page, name) => page.getByRole("link", { name, exact: true }).first().click();

test("no clean copy hides a changed ledger, and a refused one leaves no verdict", async () => {
  const page = await openPage();
  const root = onDisk([
    ...under("public", [...under("backup", ledger.files), ...broken]),
    ...under("one/ledger", ledger.files),
    ...under("two/ledger", broken),
    file("refused.jsonl", "Hello\n"),
    {
      path: "l.tar.gz",
      bytes: await createTarGzip(
        ledger.files.map(({ path, bytes }) => ({ name: `x/${path}`, data: bytes })),
      ),
    },
  ]);
  await drop(page, join(root, "public"));
  expect(await bannerWith(page, "does not hold")).toContain(
    `Checked public/ledger.jsonl, and not public/backup/ledger.jsonl. Record ${index} is`,
  );
  await page.getByLabel("Ledger", { exact: true }).selectOption("public/backup/ledger.jsonl");
  expect(await bannerWith(page, "Partly checked")).toContain("and not public/ledger.jsonl");

  await drop(page, join(root, "one/ledger"), join(root, "two/ledger"));
  expect(await bannerWith(page, "does not hold")).toMatch(
    /Checked .*\(\d\).*, and not ledger\/ledger\.jsonl\. Record/,
  );

  await drop(page, join(root, "l.tar.gz"));
  expect(await bannerWith(page, "The ledger holds")).toContain("l.tar.gz/x/ledger.jsonl");
  await drop(page, join(root, "refused.jsonl"));
  expect(await bannerWith(page, "Could not open")).toContain("refused.jsonl");
  expect(await page.locator("nav a").allInnerTexts()).toEqual(["Open"]);
  await page.goBack();
  expect(await page.locator(".holds").count()).toBe(0);
});

test("every page of a broken ledger warns, and names the miner and the validator", async () => {
  const [{ evidenceHash, validator }] = ledger.toy.state.scores.values();
  const readObject = async (hash) =>
    hash === evidenceHash ? Buffer.from("{}") : ledger.readObject(hash);
  const page = await openPage({ ledger: { records: ledger.records, readObject } });
  const warning = `It is a run of alice, signed by validator ${validator}.`;
  await open(page, "bob");
  await page.reload();
  expect(await bannerWith(page, "does not hold")).toContain(warning);
  await page.getByRole("link", { name: "final by" }).first().click();
  await page.getByRole("heading", { name: "About this run" }).waitFor();
  expect(await bannerWith(page, "does not hold")).toContain(warning);
});

test("a miner sees what it needs and was paid, and the chart shows the crown's rise", async () => {
  const page = await openPage({ ledger });
  await bannerWith(page, "The ledger holds");
  const toBeat = await page
    .locator(".stats div", { hasText: "take the crown" })
    .locator(".value")
    .innerText();
  expect(await page.locator(".history title").allTextContents()).toEqual([
    expect.stringMatching(/^alice: 0\.\d{4} in round 1$/),
    expect.stringMatching(/^bob: 0\.\d{4} in round 2$/),
  ]);
  const heights = (selector, name) =>
    page
      .locator(selector)
      .evaluateAll((all, name) => all.map((each) => parseFloat(each.getAttribute(name))), name);
  const [alice, bob] = await heights(".history circle", "cy");
  expect(bob).toBeLessThan(alice);
  expect(await heights(".history .reign line", "y2")).toEqual([alice, bob, bob]);

  await open(page, "alice");
  expect(await factOf(page, "What it takes")).toMatch(
    /must score at least 0\.\d{4}, 0\.\d{4} more than this one/,
  );
  expect([await factOf(page, "Round 1"), await factOf(page, "Round 2")]).toEqual([
    "100.0%",
    "10.0%",
  ]);
  expect(
    await page.getByRole("region", { name: "Outcome" }).locator("header").innerText(),
  ).toContain("Runner-up");
  await open(page, "Leaderboard");
  await open(page, "bob");
  expect(await factOf(page, "What it takes")).toContain(`A score of ${toBeat} would take it away`);
});

test("weights that no round recorded are not shown as a round's", async () => {
  const toy = await toySubnet();
  await toy.enter("first", 0.9);
  await toy.enter("second", 0.5);
  await toy.round();
  await toy.amend({ action: "ban", miner: key("first").address });
  const page = await openPage({ ledger: await published(toy) });
  await page.getByRole("heading", { name: "Weights from now on" }).waitFor();
  await open(page, "first");
  expect(await factOf(page, "Round 1")).toBe("90.0%");
  expect(await page.locator(".stats").innerText()).toMatch(/0\.0%\s+from now on/);

  await toy.enter("third", 0.7);
  await toy.round([]);
  await drop(page, onDisk((await published(toy)).files));
  expect(await bannerWith(page, "Round 2 is still open")).toContain("not final");
  await page.getByRole("heading", { name: "Weights so far" }).waitFor();
});

test("after a change of mechanism, a round's weight stands beside the one from now on", async () => {
  const toy = await toySubnet();
  await toy.enter("first", 0.9);
  await toy.enter("second", 0.5);
  await toy.round();
  await toy.adopt({ incentive: { mechanism: "redteam" } });
  const page = await openPage({ ledger: await published(toy) });
  const weights = page.getByRole("region", { name: "Weights from now on" });
  expect(await weights.locator("header").innerText()).toContain("Redteam");
  await open(page, "first");
  expect(await factOf(page, "Round 1")).toBe("90.0%");
  const now = toy.each("weight").first;
  expect(now).toBeLessThan(0.89);
  expect(await page.locator(".stats").innerText()).toMatch(
    new RegExp(`${(100 * now).toFixed(1)}%\\s+from now on`),
  );
});

test("the search for a miner survives a reload and Back, and can always be cleared", async () => {
  const page = await openPage({ ledger });
  const names = page.locator(".standings .who a");
  await page.goto(`${page.url()}#/leaderboard?find=o`);
  await page.getByLabel("Find a miner").fill("ali");
  const expectSearch = async () => {
    expect(await page.getByLabel("Find a miner").inputValue()).toBe("ali");
    expect(await names.allInnerTexts()).toEqual(["alice"]);
  };
  await page.reload();
  await expectSearch();
  await open(page, "alice");
  await factOf(page, "What it takes");
  await page.goBack();
  await expectSearch();
  await page.getByLabel("Find a miner").fill("");
  await names.nth(1).waitFor();
});

test("a held challenger is noted on the leaderboard", async () => {
  const toy = await toySubnet({ holds: { championReviewHours: 48 } });
  for (const [name, skill] of [
    ["first", 0.5],
    ["second", 0.9],
  ]) {
    await toy.enter(name, skill);
    await toy.round();
  }
  const page = await openPage({ ledger: await published(toy) });
  expect(await bannerWith(page, "second is held")).toContain("It would take the crown");
  expect(await page.locator(".champion .who a").innerText()).toBe("first");
});

test("a sealed ledger never holds, and is overdue by the browser's clock", async () => {
  const sealed = async (sealedUntil) => {
    const assets = { bank: { content: {}, sealedUntil, salt: "ab".repeat(32) } };
    const toy = await toySubnet({ challenge: simulatedHarness(), assets });
    return onDisk((await published(toy)).files);
  };
  const page = await openPage();
  await drop(page, await sealed("2100-01-01T00:00:00Z"));
  expect(await bannerWith(page, "due by 2100-01-01")).toMatch(/^Sealed\..* the coming runs /);
  // An hour after the ledger's last record.
  await drop(page, await sealed("2026-07-01T01:00:00Z"));
  expect(await bannerWith(page, "since 2026-07-01")).toMatch(/^Sealed, and the reveal is overdue/);
});

test("a long ledger opens from its checkpoint, and can be checked from its first record", async () => {
  const root = onDisk([]);
  await keep(root, entering("first", 0.5), 3000);
  const { length } = await keep(root, entering("second", 0.6), 3000);
  const page = await openPage();
  await drop(page, join(root, "public"));
  await bannerWith(page, "up to the keeper's checkpoint");
  await open(page, "Audit");
  await page.getByRole("button", { name: "Check from the first record" }).click();
  await page
    .locator(".stats .value")
    .first()
    .filter({ hasText: `${length}` })
    .waitFor();
  expect(await bannerWith(page, "Checked public")).not.toContain("checkpoint");
});
