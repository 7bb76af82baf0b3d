import { deepEqual, equal, match, ok } from "node:assert/strict";
import { decodeText } from "@tallyproof/core";
import { blameOf, type Checks, EVAL_SERVER, evaluate, eventually, printed } from "./kit.js";
import { sh } from "./workspaces.js";

/** Bounded, so that an adapter with no limit fails the check and spares the machine. */
const MEMORY_HOG = "const held = []; while (held.length < 40) held.push(Buffer.alloc(1e7, 1));";
const PROCESS_HOG = `
const { spawn } = require("node:child_process");
let started = 0;
while (started < 200 && spawn("sleep", ["60"], { stdio: "ignore" }).on("error", () => {}).pid) started++;
console.log(started);
process.exit();`;
const WRITE = `(path, size = 1) => {
  try { require("fs").writeFileSync(path, Buffer.alloc(size)); return "written"; }
  catch (error) { return error.code; }
}`;

/** Checks that only an isolating adapter can pass. They aim only at listeners of their own. */
export const isolationChecks: Checks = {
  async "code runs as a user with no privileges"({ sandbox, image }) {
    const SCRIPT = 'console.log(require("fs").readFileSync("/proc/self/status", "utf8"))';
    const status = printed(await sandbox.run(image, { env: { SCRIPT } }));
    match(status, /^Uid:\s+65532\s/m);
    match(status, /^CapBnd:\s+0+$/m);
    match(status, /^NoNewPrivs:\s+1$/m);
  },

  async "only /tmp can be written, and only up to its size"({ sandbox, image }) {
    const SCRIPT = `const write = ${WRITE};
      console.log(write("/x"), write("/work/x"), write("/tmp/x"), write("/tmp/y", 5e6));`;
    const result = await sandbox.run(image, { env: { SCRIPT }, limits: { diskMb: 2 } });
    equal(printed(result), "EROFS EROFS written ENOSPC");
  },

  async "a memory hog is out of memory"({ sandbox, image }) {
    const limits = { memoryMb: 96 };
    const service = await sandbox.start(image, { env: { SCRIPT: MEMORY_HOG }, limits });
    const fault = await eventually("the hog to end", () => service.fault());
    equal(blameOf({ fault }), "submission out-of-memory");

    const workspace = await sandbox.open(image, { limits });
    equal(blameOf(await workspace.exec(["node", "-e", MEMORY_HOG])), "submission out-of-memory");
    await Promise.all([service.stop(), workspace.stop()]);
  },

  async "a process hog stops at the limit"({ sandbox, image }) {
    const result = await sandbox.run(image, { env: { SCRIPT: PROCESS_HOG }, limits: { pids: 40 } });
    const started = Number(printed(result));
    ok(started > 0 && started < 40, `It started ${started}. ${decodeText(result.stderr)}`);
  },

  async "a workspace cannot outgrow its disk limit"({ sandbox, image }) {
    const workspace = await sandbox.open(image, { limits: { diskMb: 2 } });
    const result = await sh(workspace, "head -c 5000000 /dev/zero > big; sleep 30");
    equal(blameOf(result), "submission disk-limit");
    await workspace.stop();
  },

  async "a service reaches its own listeners, and no other listener or service"(kit) {
    const [gateway, beside] = [await kit.listen(), await kit.listen()];
    const env = { SCRIPT: EVAL_SERVER };
    const [service, rival] = await Promise.all([
      kit.sandbox.start(kit.image, { env, reach: { gateway: gateway.url } }),
      kit.sandbox.start(kit.image, { env }),
    ]);
    const get = (url: string): string =>
      `fetch("${url}", { signal: AbortSignal.timeout(5000) }).then((reply) => reply.text())`;
    const inside = new URL(service.reach.gateway ?? "");
    equal(await evaluate(service, get(`${inside.origin}/open`)), "/open");

    const sameHost = `http://${inside.hostname}:${beside.port}`;
    for (const url of [beside.url, sameHost, rival.url]) {
      match(await evaluate(service, get(url)), /^failed/, `It reached ${url}.`);
    }
    match(await evaluate(rival, get(inside.origin)), /^failed/);
    deepEqual([gateway.connections(), beside.connections()], [1, 0]);
    await Promise.all([service.stop(), rival.stop()]);
  },
};
