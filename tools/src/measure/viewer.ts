// Usage: node tools/dist/measure/viewer.js PAGE.html
// Opens a ledger's page from `tallyproof report` in Chromium, and times what a reader waits for.
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../../packages/viewer/test/chromium.js";

const [path] = process.argv.slice(2);
if (path === undefined) throw new Error("Pass a page that holds a ledger.");

const browser = await launchChromium();
const page = await browser.newPage();
page.setDefaultTimeout(0);

function report(what: string, since: number): void {
  console.log(`${what}: ${((performance.now() - since) / 1000).toFixed(1)} s`);
}

const opened = performance.now();
await page.goto(pathToFileURL(path).href);
await page.getByRole("heading", { name: "Standings" }).waitFor();
report("Leaderboard", opened);

await page.locator(".standings a").first().click();
await page.locator("tbody a[href^='#/run/']").first().waitFor();
const chosen = performance.now();
await page.locator("tbody a[href^='#/run/']").first().click();
await page.getByRole("heading", { name: "About this run" }).waitFor();
report("One run, while the audit goes on", chosen);

await page.getByRole("link", { name: "Audit" }).click();
await page.getByRole("heading", { name: "Taken on trust" }).waitFor();
report(await page.locator(".banner p").innerText(), opened);
await browser.close();
