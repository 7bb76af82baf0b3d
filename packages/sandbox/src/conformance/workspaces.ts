import { deepEqual, equal, ok, rejects } from "node:assert/strict";
import { decodeText, type SourceFile } from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import type { CommandResult, ExecOptions, Workspace } from "../sandbox.js";
import { blameOf, type Checks, filesOf, printed } from "./kit.js";

/** Runs a line of shell. */
export function sh(
  workspace: Workspace,
  line: string,
  options?: ExecOptions,
): Promise<CommandResult> {
  return workspace.exec(["sh", "-c", line], options);
}

async function collect(files: AsyncIterable<SourceFile>): Promise<SourceFile[]> {
  const all: SourceFile[] = [];
  for await (const file of files) all.push({ ...file, bytes: Uint8Array.from(file.bytes) });
  return all.sort((a, b) => compareText(a.path, b.path));
}

async function texts(files: AsyncIterable<SourceFile>): Promise<Record<string, string>> {
  return Object.fromEntries((await collect(files)).map((f) => [f.path, decodeText(f.bytes)]));
}

/** Checks of `open`. */
export const workspaceChecks: Checks = {
  async "a workspace is a writable copy of the image, and the next is fresh"({ sandbox, image }) {
    const first = await sandbox.open(image, { folders: ["/logs/verifier"] });
    equal(first.workdir, "/work");
    const env = { LOGS: first.path("/logs/verifier") };
    const edit = await sh(first, 'printf " edited" >> data/note.txt && cp data/* "$LOGS"', { env });
    equal(edit.exitCode, 0);
    deepEqual(await texts(first.copyOut("/logs")), {
      "verifier/note.txt": "from the image edited",
    });

    const second = await sandbox.open(image);
    equal(printed(await sh(second, "cat note.txt", { cwd: "/work/data" })), "from the image");
    await Promise.all([first.stop(), second.stop()]);
  },

  async "files go in and come out unchanged"({ sandbox, image }) {
    const workspace = await sandbox.open(image);
    const files = [
      { path: `a b/é/${"long".repeat(50)}`, bytes: Uint8Array.of(0, 255, 13), executable: false },
      { path: "big", bytes: new Uint8Array(3_000_000).fill(7), executable: false },
      { path: "empty", bytes: new Uint8Array(), executable: false },
      { path: "run.sh", bytes: new TextEncoder().encode("#!/bin/sh\necho ran"), executable: true },
    ];
    await workspace.copyIn("/tests", files);
    deepEqual(await collect(workspace.copyOut("/tests")), files);
    deepEqual(await collect(workspace.copyOut("/tests/run.sh")), files.slice(3));
    equal(printed(await workspace.exec([workspace.path("/tests/run.sh")])), "ran");

    deepEqual(await collect(workspace.copyOut("/tests/absent")), []);
    deepEqual(await collect(workspace.copyOut("/tests/empty/absent")), []);
    await rejects(collect(workspace.copyOut("/tests", { maxBytes: 99 })), { code: "TOO_LARGE" });
    await rejects(workspace.copyIn("/tests", filesOf({ "../x": "" })), { code: "UNSAFE_PATH" });
    equal((await sh(workspace, "rm -r 'a b'", { cwd: "/tests" })).exitCode, 0);
    await workspace.stop();
  },

  async "copying follows no link that a command has planted"({ sandbox, image }) {
    const workspace = await sandbox.open(image, { folders: ["/out"] });
    const plant = "ln -s ../work/data dir && ln -s ../work/data/note.txt file && mkdir -p taken/x";
    equal((await sh(workspace, plant, { cwd: "/out" })).exitCode, 0);
    deepEqual(await texts(workspace.copyOut("/out")), {});
    deepEqual(await texts(workspace.copyOut("/out/file")), {});

    const incoming = { "dir/note.txt": "ours", file: "ours", taken: "ours" };
    await workspace.copyIn("/out", filesOf(incoming));
    deepEqual(await texts(workspace.copyOut("/out")), incoming);
    deepEqual(await texts(workspace.copyOut("/work/data")), { "note.txt": "from the image" });
    await workspace.stop();
  },

  async "a command's exit code is reported, and is no fault"(kit) {
    const reach = { gateway: (await kit.listen()).url };
    const workspace = await kit.sandbox.open(kit.image, { reach, env: { A: "1", B: "1" } });
    const result = await sh(workspace, 'echo "$A$B$(cat)"; exit 5', {
      env: { B: "2" },
      stdin: "3",
    });
    deepEqual([printed(result), result.exitCode, blameOf(result)], ["123", 5, "nobody"]);
    equal((await workspace.exec(["no-such-program"])).exitCode, 127);

    const call = `fetch("${workspace.reach.gateway ?? ""}/hi").then((r) => r.text()).then(console.log)`;
    equal(printed(await workspace.exec(["node", "-e", call])), "/hi");
    await workspace.stop();
  },

  async "a workspace outlives a timeout and a flood, with its files"({ sandbox, image }) {
    const workspace = await sandbox.open(image);
    await sh(workspace, "echo kept > file");
    equal(blameOf(await sh(workspace, "sleep 600", { timeoutMs: 200 })), "submission timeout");
    const flood = await workspace.exec(["yes"], { maxOutputBytes: 1000 });
    deepEqual([flood.stdout.length, blameOf(flood)], [1000, "submission output-limit"]);
    equal(printed(await sh(workspace, "cat file")), "kept");
    await workspace.stop();
  },

  async "what a command leaves running ends with it"({ sandbox, image }) {
    const workspace = await sandbox.open(image);
    const writer = "(while :; do echo >> pulse; sleep 0.02; done) > /dev/null 2>&1 &";
    await sh(workspace, `${writer} until [ -s pulse ]; do sleep 0.02; done`);
    const sizes = printed(await sh(workspace, "wc -c < pulse; sleep 0.3; wc -c < pulse"));
    const [before, after] = sizes.split(/\s+/);
    ok(Number(before) > 0);
    equal(after, before);
    await workspace.stop();
  },
};
