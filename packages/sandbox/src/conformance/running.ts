import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import {
  blameOf,
  type Checks,
  EVAL_SERVER,
  evaluate,
  eventually,
  filesOf,
  post,
  printed,
} from "./kit.js";

/** Starts a detached child that holds a connection to `$LISTENER` for as long as it lives. */
const HOLD_OPEN = `require("node:child_process").spawn(process.execPath,
  ["-e", "require('net').connect(new URL(process.env.LISTENER).port, new URL(process.env.LISTENER).hostname)"],
  { detached: true, stdio: "ignore" }).unref();`;
const HANG = "setInterval(() => {}, 1000);";
const FLOOD = 'const flood = () => process.stdout.write("x".repeat(65536), flood); flood();';

/** Checks of `build`, `run` and `start`. */
export const runningChecks: Checks = {
  async "a build yields a digest, and its image can be removed"({ sandbox, files }) {
    const built = await sandbox.build(files);
    ok(built.ok);
    match(built.image.digest, /^sha256:[0-9a-f]{64}$/);
    await built.image.remove();
    await rejects(sandbox.run(built.image), { code: "UNKNOWN_IMAGE" });
  },

  async "a build that fails is the submission's fault"({ sandbox }) {
    const built = await sandbox.build(filesOf({ Dockerfile: "NONSENSE", "tallyproof.json": "{" }));
    ok(!built.ok);
    equal(blameOf(built), "submission build-failed");
  },

  async "a build refuses a path that leaves its folder"({ sandbox, files }) {
    await rejects(sandbox.build([...files, ...filesOf({ "../x": "" })]), { code: "UNSAFE_PATH" });
  },

  async "a command gets its stdin, and its two outputs stay apart"({ sandbox, image }) {
    const stdin = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 251));
    const SCRIPT = 'process.stdin.pipe(process.stdout); process.stderr.write("aside");';
    const result = await sandbox.run(image, { stdin, env: { SCRIPT } });
    deepEqual([result.exitCode, blameOf(result)], [0, "nobody"]);
    ok(stdin.equals(result.stdout));
    equal(Buffer.from(result.stderr).toString(), "aside");
  },

  async "a command sees its files and variables, and none of the caller's"({ sandbox, image }) {
    const SCRIPT = `console.log(require("fs").readFileSync("data/note.txt", "utf8"),
      process.env.GIVEN, process.env.TALLYPROOF_CONFORMANCE_SECRET)`;
    process.env.TALLYPROOF_CONFORMANCE_SECRET = "leaked";
    try {
      const result = await sandbox.run(image, { env: { SCRIPT, GIVEN: "a 'b' $c" } });
      equal(printed(result), "from the image a 'b' $c undefined");
    } finally {
      delete process.env.TALLYPROOF_CONFORMANCE_SECRET;
    }
  },

  async "a command that fails without reading its stdin is a crash"({ sandbox, image }) {
    const stdin = new Uint8Array(2_000_000);
    const result = await sandbox.run(image, { stdin, env: { SCRIPT: "process.exit(7)" } });
    deepEqual([result.exitCode, blameOf(result)], [7, "submission crash"]);
  },

  async "a hang is a timeout"({ sandbox, image }) {
    const SCRIPT = `process.on("SIGTERM", () => {}); ${HANG}`;
    const result = await sandbox.run(image, { env: { SCRIPT }, timeoutMs: 300 });
    equal(blameOf(result), "submission timeout");
  },

  async "a flood of output is cut off"({ sandbox, image }) {
    const limits = { outputBytes: 100_000 };
    const result = await sandbox.run(image, { env: { SCRIPT: FLOOD }, limits });
    deepEqual([result.stdout.length, blameOf(result)], [100_000, "submission output-limit"]);
  },

  async "an abort throws its reason and blames nobody"({ sandbox, image }) {
    const signal = AbortSignal.timeout(300);
    await rejects(sandbox.run(image, { env: { SCRIPT: HANG }, signal }), { name: "TimeoutError" });
  },

  async "a service answers, reaches its listeners, and stops with all it started"(kit) {
    const [tools, other] = [await kit.listen(), await kit.listen()];
    const service = await kit.sandbox.start(kit.image, {
      reach: { tools: `${tools.url}/v1`, other: other.url },
      env: (reach) => ({ SCRIPT: EVAL_SERVER, LISTENER: reach.other ?? "" }),
    });
    const body = "x".repeat(1_000_000);
    const call = `fetch("${service.reach.tools ?? ""}/call", { method: "POST", body: "${body}" })`;
    const calls = Array.from({ length: 4 }, () =>
      evaluate(service, `${call}.then((r) => r.text())`),
    );
    for (const reply of await Promise.all(calls)) ok(reply === `/v1/call${body}`);
    equal(await service.fault(), undefined);

    await evaluate(service, HOLD_OPEN);
    await eventually("the child to connect", () => other.open() === 1);
    await service.stop();
    await service.stop();
    await eventually("the child to end", () => other.open() === 0);
    await rejects(post(service.url, "1"));
  },

  async "a service that exits says why, and keeps its log"({ sandbox, image }) {
    const SCRIPT = 'console.error("last words"); process.exitCode = 3;';
    const service = await sandbox.start(image, { env: { SCRIPT } });
    const fault = await eventually("the exit", () => service.fault());
    equal(blameOf({ fault }), "submission crash");
    match(fault.message, /code 3/);
    match(service.logs(), /last words/);
    await service.stop();
  },

  async "a service that floods its log is stopped"({ sandbox, image }) {
    const service = await sandbox.start(image, { env: { SCRIPT: FLOOD } });
    const fault = await eventually("the flood to end", () => service.fault());
    equal(blameOf({ fault }), "submission output-limit");
    equal(service.logs().length, 65_536);
    await service.stop();
  },
};

/** Run on a sandbox of their own, which they use up. */
export const closingChecks: Checks = {
  async "closing ends running work as our fault"(kit) {
    const { sandbox, image, files } = kit;
    const listener = await kit.listen();
    const running = sandbox.run(image, {
      reach: { listener: listener.url },
      env: (reach) => ({ SCRIPT: HOLD_OPEN + HANG, LISTENER: reach.listener ?? "" }),
    });
    const refused = rejects(running, { name: "InfrastructureError", code: "SANDBOX_CLOSED" });
    await Promise.race([refused, eventually("the command to start", () => listener.open() === 1)]);
    await Promise.all([sandbox.close(), sandbox.close(), refused]);
    await eventually("the command to end", () => listener.open() === 0);
    await rejects(sandbox.build(files), { code: "SANDBOX_CLOSED" });
  },
};
