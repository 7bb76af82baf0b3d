import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { SourceFile } from "@tallyproof/core";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { type PageContent, viewerPage } from "../src/index.js";
import { launchChromium, launchFirefox } from "./chromium.js";
import { chooseByScript, dropByScript } from "./scripted-drop.js";
import { file } from "./samples.js";

/** `VIEWER_BROWSER=firefox` runs the same tests there. */
export const isFirefox = process.env.VIEWER_BROWSER === "firefox";
const browser = await (isFirefox ? launchFirefox() : launchChromium());
afterAll(() => browser.close());

/** Writes files into a folder that is removed when the test ends, and returns its path. */
export function onDisk(files: readonly SourceFile[]): string {
  const folder = mkdtempSync(join(tmpdir(), "tallyproof-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const { path, bytes } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

async function serve(html: string): Promise<string> {
  const server = createServer((_, response) => response.end(html)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Opens a page, from disk by default. Any error, dialog, request or refusal by its policy fails the test. */
export async function openPage(
  content?: PageContent,
  { hosted, ...options }: BrowserContextOptions & { hosted?: boolean } = {},
): Promise<Page> {
  const html = await viewerPage(content);
  const url = hosted
    ? await serve(html)
    : pathToFileURL(join(onDisk([file("page.html", html)]), "page.html")).href;
  const page = await browser.newPage(options);
  page.setDefaultTimeout(120_000);
  const troubles: string[] = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => {
    if (!request.url().startsWith(url) && !/^(blob|data):/.test(request.url()))
      troubles.push(request.url());
  });
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Drops files or folders from disk on the page, as a file manager would. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  await page.locator("h1").waitFor();
  if (isFirefox) return dropByScript(page, files);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 100, data });
  }
}

/** Chooses a folder with the button that has this label. */
export function chooseFolder(page: Page, label: string, folder: string): Promise<void> {
  const input = page.getByLabel(label);
  return isFirefox ? chooseByScript(input, folder) : input.setInputFiles(folder);
}

/** The verdict, once there is one. */
export function verdictOf(page: Page): Promise<string> {
  const hasNotText = /^(Note|Left out)\./;
  return page.locator(".banner:not(.checking) p", { hasNotText }).first().innerText();
}

/** Presses Tab until the focus is on something with these words, and then Enter. */
export async function chooseByKeyboard(page: Page, words: string): Promise<void> {
  await page.getByText(words).first().waitFor();
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press("Tab");
    const focused = await page.evaluate(() => document.querySelector(":focus")?.textContent);
    if (focused?.includes(words)) return page.keyboard.press("Enter");
  }
  throw new Error(`The keyboard cannot reach "${words}".`);
}

/** How far the page, or anything that a card would clip, sticks out sideways. */
export function overflowOf(page: Page): Promise<number> {
  return page.evaluate(() =>
    Math.max(
      ...[...document.querySelectorAll("html, .card")].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    ),
  );
}

/** The text of the banner that has these words, once there is one. */
export function bannerWith(page: Page, words: string): Promise<string> {
  return page.locator(".banner p", { hasText: words }).first().innerText();
}

/** What stands beside a name in a list of facts. */
export function factOf(page: Page, name: string): Promise<string> {
  return page.locator(`.facts dt:text-is("${name}") + dd`).first().innerText();
}

/** The same files, inside a folder. */
export function under(folder: string, files: readonly SourceFile[]): SourceFile[] {
  return files.map(({ path, bytes }) => ({ path: `${folder}/${path}`, bytes }));
}
