// A toy subnet in small segments, and a static host on loopback that serves it.
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { openFolderStore } from "@tallyproof/validator";
import { onTestFinished } from "vitest";
import { toySubnet } from "./toy-subnet.js";

/** Does `work` as the keeper of the ledger under `root`, and returns its state. */
export async function keep(root, work = async () => {}, segmentBytes = 6000) {
  const folders = { publicFolder: join(root, "public"), privateFolder: join(root, "private") };
  const store = await openFolderStore({ ...folders, segmentBytes });
  try {
    const toy = await toySubnet({ store });
    await work(toy);
    return toy.state;
  } finally {
    await store.close();
  }
}

/** One entry, and its round. */
export const entering = (name, skill) => async (toy) => {
  await toy.enter(name, skill);
  await toy.round();
};

/** The paths of a ledger's segments, in order. */
export function segmentsIn(root) {
  const later = readdirSync(join(root, "public/segments")).filter((name) =>
    name.endsWith(".jsonl"),
  );
  return ["ledger.jsonl", ...later.map((name) => `segments/${name}`)].map((name) =>
    join(root, "public", name),
  );
}

export const linesIn = (path) => readFileSync(path, "utf8").trimEnd().split("\n");

/** Serves `host.root`'s public folder, and lists in `host.sent` what it sent. */
export async function hostOf(root, { ranges = true } = {}) {
  const host = { root, sent: [] };
  const server = createServer(async ({ url, headers }, response) => {
    const whole = await readFile(join(host.root, "public", url)).catch(() => undefined);
    if (!whole) return void response.writeHead(404).end();
    const from = Number((ranges && headers.range?.match(/\d+/)[0]) || 0);
    if (from > 0 && from >= whole.length) return void response.writeHead(416).end();
    host.sent.push({ url, bytes: whole.length - from });
    response.writeHead(from > 0 ? 206 : 200).end(whole.subarray(from));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}` });
}
