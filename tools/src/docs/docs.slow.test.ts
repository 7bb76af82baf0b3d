import { describe, expect, test } from "vitest";
import { brokenLinks } from "./links.js";
import { listPages, parsePage, runnableBlocks } from "./pages.js";
import { runPage } from "./run-page.js";
import { typeErrors } from "./type-errors.js";

const pages = listPages();
const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const pageOf = (...parts: string[]) => parsePage("docs/made-up.md", parts.join("\n"));

describe("the docs", () => {
  test("link only to what exists", () => {
    const broken = pages.flatMap((page) => brokenLinks(page).map((to) => `${page.path}: ${to}`));
    expect(broken).toEqual([]);
  });

  test("type-check", () => {
    expect(typeErrors(pages)).toEqual([]);
  });

  for (const page of pages.filter((each) => runnableBlocks(each).length > 0)) {
    test.concurrent(`run: ${page.path}`, () => runPage(page));
  }
});

describe("the check itself catches", () => {
  test("a missing file, anchor or covering test", () => {
    const page = pageOf(
      "# A `b`, c\n[ok](#a-b-c) [ok](../LICENSE) [no](gone.md) [no](scoring.md#gone) [no](#d)\n",
      "<!-- run by: gone.test.ts -->",
      fence("sh", "false"),
    );
    expect(brokenLinks(page)).toEqual(["gone.md", "scoring.md#gone", "#d", "gone.test.ts"]);
    expect(runnableBlocks(page)).toEqual([]);
  });

  test("a type error", () => {
    expect(typeErrors([pageOf(fence("ts", 'const count: number = "3";'))])).toEqual([
      "docs/made-up.md:2: Type 'string' is not assignable to type 'number'.",
    ]);
  });

  test("a comment that is not what the code prints", async () => {
    await expect(runPage(pageOf(fence("ts", "console.log(1 + 1); // 3")))).rejects.toThrow(
      "The comment says: 3\nThe code printed: 2",
    );
  });

  test("a command that fails in the middle of a later block", async () => {
    const page = pageOf(fence("sh", "name=a; touch $name"), fence("sh", "rm $name\nfalse\ntrue"));
    await expect(runPage(page)).rejects.toThrow("docs/made-up.md:5 failed");
  });
});
