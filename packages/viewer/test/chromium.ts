import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

function findBrowser(variable: string, names: readonly string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(`${names[0]} is not on PATH. Install it, or set ${variable}.`);
}

/** Starts the installed Firefox, headless. This channel drives a stock build, by WebDriver BiDi. */
export function launchFirefox(): Promise<Browser> {
  const executablePath = findBrowser("FIREFOX_PATH", ["firefox", "firefox-esr"]);
  const firefoxUserPrefs = {
    // As on a phone, a scroll bar takes no width.
    "ui.useOverlayScrollbars": 1,
    // Dark, since Playwright's `colorScheme` does not reach Firefox.
    "layout.css.prefers-color-scheme.content-override": 0,
  };
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
}

/** Starts the installed Chromium, headless. Close it when done. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findBrowser("CHROMIUM_PATH", ["chromium", "chromium-browser", "google-chrome"]),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
