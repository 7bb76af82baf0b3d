import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { u8aToHex } from "@dedot/utils";
import { connectNode } from "../../src/index.js";
import { accessOf } from "../../src/node/node.js";

const CHOPSTICKS = "@acala-network/chopsticks";
const folder = fileURLToPath(new URL("../../../../.engines/chopsticks", import.meta.url));

/** It brings 300 packages, so it is no dependency of the workspace. */
async function loadChopsticks() {
  if (!existsSync(join(folder, "node_modules", CHOPSTICKS))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), "{}");
    const args = ["install", "--ignore-scripts", `${CHOPSTICKS}@1.5.1`];
    await promisify(execFile)("npm", args, { cwd: folder });
  }
  process.env.LOG_LEVEL ??= "error";
  return createRequire(join(folder, "package.json"))(CHOPSTICKS);
}

/** Runs a real runtime on loopback, from an empty genesis. Blocks are made only when asked for. */
export async function realRuntime(wasmFile: string) {
  const { setupWithServer } = await loadChopsticks();
  const top = { [u8aToHex(Buffer.from(":code"))]: u8aToHex(readFileSync(wasmFile)) };
  const server = await setupWithServer({
    "chain-spec": { id: "test", name: "test", properties: {}, genesis: { raw: { top } } },
    host: "127.0.0.1",
    port: 0,
    "build-block-mode": "Manual",
    // The runtime imports BLS functions that only a reveal calls.
    "allow-unresolved-imports": true,
  });
  const node = connectNode(`ws://${server.addr}`, { pollMs: 100 });
  const access = accessOf(node);
  const state = async () => access.stateAt((await access.head("best")).hash);

  async function produce() {
    const before = server.chain.head.number;
    await server.chain.newBlock();
    if (server.chain.head.number === before) throw new Error(`Block ${before + 1} failed.`);
  }

  return {
    node,
    state,
    produce,
    /** Overwrites storage. Each entry is an item's name, its keys and its value. */
    async set(entries: [string, unknown[], unknown][]) {
      const { runtime } = await state();
      const pairs = entries.flatMap(([name, keys, value]) => {
        const item = runtime.storage(name);
        return item ? [[item.key(keys), item.encode(value)]] : [];
      });
      await access.rpc.request("dev_setStorage", pairs);
    },
    /** Makes a block whenever as many calls wait as there are promises, until all have settled. */
    async including<Value>(...sending: Promise<Value>[]): Promise<Value[]> {
      let done = false;
      const all = Promise.all(sending).finally(() => (done = true));
      all.catch(() => {});
      while (!done) {
        if (server.chain.txPool.pendingExtrinsics.length >= sending.length) await produce();
        else await sleep(100);
      }
      return all;
    },
    async close() {
      node.close();
      await server.close();
    },
  };
}
