import { resolve } from "node:path";
import type { PageContent } from "@tallyproof/viewer";
import { writeOutput } from "../files/write-output.js";

/** Writes the viewer with `content` inside, and says where it is and how large. */
export async function writePage(
  path: string,
  content: PageContent | undefined,
): Promise<{ file: string; bytes: number }> {
  // Loaded late, since it holds the whole page and few commands need that.
  const { viewerPage } = await import("@tallyproof/viewer");
  const html = await viewerPage(content);
  await writeOutput(path, html);
  return { file: resolve(path), bytes: Buffer.byteLength(html) };
}
