import { randomBytes } from "node:crypto";
import { extname } from "node:path";
import { decodeText, hashJson, type Json, parseJson, parseJsonLines } from "@tallyproof/core";
import { readSubmission } from "@tallyproof/sandbox";
import { type AssetSettings, folderAsset, folderShelf } from "@tallyproof/validator";
import { isFolder } from "../files/list-folder.js";
import { readInput } from "../files/read-input.js";
import type { Project } from "./project.js";

const SECRET = "asset-secret";

async function contentOf(path: string): Promise<Json> {
  if (await isFolder(path)) return folderAsset((await readSubmission(path)).files);
  const bytes = await readInput(path);
  const type = extname(path.replace(/\.gz$/i, "")).toLowerCase();
  if (type === ".json") return parseJson(bytes, path) as Json;
  if (type === ".jsonl") return parseJsonLines(bytes, path).map(({ value }) => value as Json);
  return decodeText(bytes, { source: path, spreadsheet: true });
}

/** Salts come from one secret, so that the same config always gives the same policy. */
async function secretOf({ config, path }: Project): Promise<string> {
  const shelf = folderShelf(path(config.private), { secret: true });
  const stored = await shelf.read(SECRET);
  if (stored) return decodeText(stored);
  const secret = randomBytes(32).toString("hex");
  await shelf.write(SECRET, secret);
  return secret;
}

/** The assets that a config's policy names, read from their files. */
export async function readAssets(project: Project): Promise<Record<string, AssetSettings>> {
  const assets: Record<string, AssetSettings> = {};
  for (const [name, { path, sealedUntil }] of Object.entries(project.config.policy?.assets ?? {})) {
    const content = await contentOf(project.path(path));
    const salt = sealedUntil && hashJson([await secretOf(project), content]);
    assets[name] = { content, sealedUntil, salt };
  }
  return assets;
}
