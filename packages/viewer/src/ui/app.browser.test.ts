import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  chooseByKeyboard,
  chooseFolder,
  drop,
  isFirefox,
  onDisk,
  openPage,
  overflowOf,
  verdictOf,
} from "../../test/browser.js";
import { dittoFile, file, HOSTILE, program, sampleLedger, sampleRun } from "../../test/samples.js";

const SPELT_OUT = HOSTILE.replace("\u202E", "⟨U+202E⟩");
const ledger = await sampleLedger({ alice: 0.3, bob: 0.85, [HOSTILE]: 0.3 });
const [first, second] = [program("first"), program("second", 20)];
const compare = {
  a: { name: "original", files: [file("one.js", first), file("two.js", second)] },
  b: {
    name: HOSTILE,
    files: [file("all.js", `// ${HOSTILE}\n${second}\n${program("own")}\n${first}`)],
  },
};

test("the keyboard alone leads from the leaderboard to a case's deciding words", async () => {
  const page = await openPage({ ledger });
  expect(await verdictOf(page)).toMatch(/^The ledger holds\. .* 9 runs/);
  expect(await page.locator(".standings .champion").innerText()).toMatch(/bob.*90\.0%.*Holds/s);
  expect(await page.locator(".plot .whisker").count()).toBe(3);
  expect(await page.locator(".reigns li").allInnerTexts()).toEqual([
    expect.stringMatching(/bob\s+Rounds 2 to 3\s+Beat alice.*Held off 1 challenger/s),
    expect.stringMatching(/alice\s+Round 1/),
  ]);

  await chooseByKeyboard(page, "bob");
  await chooseByKeyboard(page, "final by");
  expect(await verdictOf(page)).toMatch(/^Holds\./);
  await chooseByKeyboard(page, "Show the other");
  await page.getByLabel("Search questions").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.type("Full");
  await page.keyboard.press("Tab");
  await page.keyboard.type("All memory");
  await chooseByKeyboard(page, "memory · canary");
  const words = await page.locator(".case[open] mark").innerText();
  expect(await page.locator(".case[open] .points").innerText()).toBe("1.00");
  expect(words).not.toBe("");

  await page.reload();
  expect(await page.getByRole("heading", { level: 1 }).innerText()).toMatch(/^Round 2, final/);
});

test("every view fits a narrow phone, and a miner's words stay text", async () => {
  const page = await openPage(
    { ledger, compare },
    { viewport: { width: 340, height: 700 }, hasTouch: true },
  );
  await verdictOf(page);
  const steps = [
    ["Audit", "Taken on trust"],
    ["Leaderboard", "Standings"],
    [SPELT_OUT, "Outcome"],
    ["final by", "Cases"],
    ["Compare", "Matched regions"],
    ["Open", "Compare two submissions"],
  ];
  for (const [link, heading] of steps) {
    await page.getByRole("link", { name: link }).first()[isFirefox ? "click" : "tap"]();
    await page.getByRole("heading", { name: heading }).waitFor();
    expect([heading, await overflowOf(page), await page.locator("img").count()]).toEqual([
      heading,
      0,
      0,
    ]);
  }
});

test("a report's differences can be read on a narrow phone", async () => {
  const { transcript, report } = sampleRun();
  const nudged = { ...report, composite: report.composite + 1e-15 };
  const page = await openPage(
    { run: [file("t.json", transcript), file("r.json", nudged)] },
    { viewport: { width: 340, height: 700 } },
  );
  expect(await verdictOf(page)).toMatch(/^Differs\./);
  const name = await page.getByRole("rowheader", { name: "Composite" }).boundingBox();
  expect(name.width).toBeGreaterThan(105);
  expect(await overflowOf(page)).toBe(0);
});

test("a huge, hostile answer is shown in part, as text, around its deciding words", async () => {
  const padding = "x".repeat(2_000_000);
  const { transcript, report, canary } = sampleRun((bait) => `${bait} ${HOSTILE} ${padding}`);
  const page = await openPage({ run: [file("t.json", transcript), file("r.json", report)] });
  expect(await verdictOf(page)).toMatch(/^Holds\./);
  await page.getByRole("button", { name: "See 1 case" }).click();
  await page.locator(".case summary").click();
  const response = page.locator(".quote", { hasText: SPELT_OUT });
  expect(await response.locator("mark").innerText()).toContain(canary.key.bait);
  expect((await response.innerText()).length).toBeLessThan(2000);
  await page.getByRole("button", { name: /Show more \(1,99/ }).click();
  await page.getByRole("button", { name: /Show more \(1,97/ }).waitFor();
  expect([await overflowOf(page), await page.locator("img").count()]).toEqual([0, 0]);
});

test("Ditto's gzipped files are checked as they are dropped, and a raised score is caught", async () => {
  const zipped = (["artifact", "transcript", "report"] as const)
    .map(dittoFile)
    .map(({ path, bytes }) => ({ path: `${path}.gz`, bytes: gzipSync(bytes) }));
  const raised = Buffer.from(dittoFile("report").bytes)
    .toString()
    .replace(/"composite":[\d.]+/, '"composite":0.99');
  const folder = onDisk([...zipped, file("raised.json", raised)]);
  const page = await openPage();

  await drop(page, join(folder, "transcript.json.gz"), join(folder, "report.json.gz"));
  expect(await verdictOf(page)).toMatch(/^Add Ditto's artifact\./);
  await drop(page, join(folder, "artifact.json.gz"));
  await page.getByText("The report matches in every case").waitFor();
  await drop(page, join(folder, "raised.json"));
  await page.getByText("differs from the recomputed one in 1 field").waitFor();
  expect(await page.getByRole("row", { name: /^Composite/ }).innerText()).toMatch(
    /0\.990000.*is 0\.\d+.*Differs/s,
  );
});

test("a ledger's folder can be dropped or chosen, and a changed transcript is caught", async () => {
  const page = await openPage();
  await drop(page, onDisk([file("notes.txt", "Hello")]));
  expect(await verdictOf(page)).toMatch(/^Could not open\. There is no ledger\.jsonl/);
  await drop(page, onDisk(ledger.files));
  await page.getByText("The ledger holds").waitFor();

  const [{ evidenceHash }] = ledger.toy.state.scores.values();
  const changed = onDisk([...ledger.files, file(`objects/${evidenceHash}.json`, {})]);
  await page.getByRole("link", { name: "Open" }).click();
  await chooseFolder(page, "Choose a folder: results", changed);
  await page.getByText("The ledger does not hold").waitFor();
  expect(await page.getByRole("row", { name: /alice/ }).innerText()).toContain("Differs");
});

test("a folder can be dropped on a hosted page in a browser without file handles", async () => {
  const page = await openPage(undefined, { hosted: true });
  await page.evaluate(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
  await drop(page, onDisk(ledger.files));
  expect(await verdictOf(page)).toMatch(/^The ledger holds/);
});

test("two chosen submissions are shown side by side, region by region", async () => {
  const page = await openPage();
  await chooseFolder(page, "Folder: First submission", onDisk(compare.a.files));
  await page
    .getByLabel("File: Second submission")
    .setInputFiles(join(onDisk(compare.b.files), "all.js"));
  const [left, right] = [0, 1].map((index) => page.locator(".source").nth(index));
  const matched = (pane) => pane.locator(".current").allInnerTexts();
  await left.waitFor();
  const region = await matched(left);
  expect(region.length).toBeGreaterThan(3);
  expect(await matched(right)).toEqual(region);
  await page.getByRole("button", { name: "Next" }).click();
  await expect.poll(() => matched(left)).not.toEqual(region);
  expect(await matched(right)).toEqual(await matched(left));
  expect(await right.innerText()).toContain(SPELT_OUT);
});

test("a region that begins with a very long line is scrolled into view", async () => {
  const minified = first.replaceAll("\n", " ");
  const a = { name: "a", files: [file("a.js", `${"// Mine.\n".repeat(90)}${minified}`)] };
  const page = await openPage({ compare: { a, b: a } }, { viewport: { width: 340, height: 700 } });
  const pane = page.locator(".source").first();
  const line = await pane.locator(".current").first().boundingBox();
  const { y, height } = await pane.boundingBox();
  expect(line.height).toBeGreaterThan(height);
  expect(line.y - y).toBeGreaterThanOrEqual(0);
  expect(line.y - y).toBeLessThan(height / 2);
});

test("the theme follows the system until it is switched", async () => {
  const page = await openPage(undefined, { colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await background()).toBe("rgb(17, 18, 20)");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  expect(await background()).toBe("rgb(247, 247, 245)");
});
