import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../cli/test/run-command.js";
import { toySubnet } from "../../test/toy-subnet.js";
import { openFolderStore } from "./folder-store.js";

async function foundedLedger() {
  const root = scratchFolder();
  const folders = { publicFolder: join(root, "public"), privateFolder: join(root, "private") };
  const store = await openFolderStore(folders);
  await (await toySubnet({ store })).enter("miner", 0.5);
  await store.close();
  return { folders, path: join(folders.publicFolder, "ledger.jsonl") };
}

test("a second writer is refused until the first has closed", async () => {
  const { folders } = await foundedLedger();
  const first = await openFolderStore(folders);
  await expect(openFolderStore(folders)).rejects.toThrow(`Process ${process.pid} is writing to`);
  await first.close();
  await (await openFolderStore(folders)).close();
});

test("a torn last line is set aside, not lost", async () => {
  const { folders, path } = await foundedLedger();
  const whole = readFileSync(path, "utf8");
  appendFileSync(path, '{"claim":{"name":"Kra');
  const store = await openFolderStore(folders);
  expect(readFileSync(store.tornLineFile, "utf8")).toBe('{"claim":{"name":"Kra');
  expect(readFileSync(path, "utf8")).toBe(whole);
});

test("a whole last line that lacks only its newline is kept", async () => {
  const { folders, path } = await foundedLedger();
  const whole = readFileSync(path, "utf8");
  truncateSync(path, statSync(path).size - 1);
  expect((await openFolderStore(folders)).tornLineFile).toBeUndefined();
  expect(readFileSync(path, "utf8")).toBe(whole);
});

test("a damaged ledger is refused and left as it is", async () => {
  const { folders, path } = await foundedLedger();
  const damaged = readFileSync(path, "utf8").replace('"miner"', '"other"').trimEnd();
  writeFileSync(path, damaged);
  await expect(toySubnet({ store: await openFolderStore(folders) })).rejects.toThrow("record 2");
  expect(readFileSync(path, "utf8")).toBe(damaged);
});

test("the private folder may not lie in the public one", async () => {
  const publicFolder = scratchFolder();
  const inside = { publicFolder, privateFolder: join(publicFolder, "..private") };
  await expect(openFolderStore(inside)).rejects.toThrow("lies in the public folder");
});
