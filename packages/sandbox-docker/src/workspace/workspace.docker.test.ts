import { expect, test } from "vitest";
import { taskImage, testSandbox } from "../../test/engine.js";
import { imageOf } from "../../test/submissions.js";

test("a work tree that root built belongs to the user, links and all", async () => {
  const sandbox = testSandbox();
  const Dockerfile = `FROM ${await taskImage()}
    WORKDIR /srv/repo
    RUN echo 'def test_it(): pass' > test_a.py && ln test_a.py hard && ln -s test_a.py soft && git init -q`;
  const image = await imageOf(sandbox, "", { Dockerfile });
  const script = "git add . && [ hard -ef soft ] && echo >> hard && pytest -q > /tmp/log && id -u";

  for (const user of [undefined, 0]) {
    const workspace = await sandbox.open(image, { user });
    const { stdout, stderr } = await workspace.exec(["bash", "-c", script]);
    expect([String(stdout), String(stderr)]).toEqual([`${user ?? 65532}\n`, ""]);
    expect((await workspace.exec(["touch", "/etc/x"])).exitCode).toBe(user === 0 ? 0 : 1);
    expect((await workspace.exec(["chown", "7", "hard"])).exitCode).toBe(1);
  }
});

test("a command that wrecks its workspace is at fault, and its files can still be read", async () => {
  const sandbox = testSandbox();
  const workspace = await sandbox.open(await imageOf(sandbox, ""), { user: 0 });
  const sh = (line: string) => workspace.exec(["sh", "-c", line]);
  await sh("echo kept > note; kill -9 -1; sleep 600");
  expect(String((await sh("cat note")).stdout)).toBe("kept\n");

  await sh("rm /bin/sh; kill -9 -1; sleep 600");
  expect((await sh("true")).fault).toMatchObject({ owner: "submission" });
  const { value } = await workspace.copyOut("/app/note")[Symbol.asyncIterator]().next();
  expect(String(value.bytes)).toBe("kept\n");
});

test("a command cannot make reading its results look like our fault", async () => {
  const sandbox = testSandbox();
  const workspace = await sandbox.open(await imageOf(sandbox, ""));
  const plant = `long=${"a".repeat(200)}
    ln -s $long$long long; ln -s loop loop; touch file
    mkdir odd; cd odd; mkfifo pipe
    node -e 'fs.writeFileSync(Buffer.of(255, 10, 61), ""); fs.writeFileSync("late", "");
      fs.utimesSync("late", 1e10, 1e10); fs.utimesSync(".", new Date(-1e9), new Date(-1e9));
      for (let i = 0; i < 30; i++) fs.mkdirSync(process.argv[1]), process.chdir(process.argv[1])' $long`;
  // Not every image store can measure so deep a tree.
  const { exitCode, fault } = await workspace.exec(["sh", "-ec", plant]);
  expect([0, "disk-limit"]).toContain(fault?.code ?? exitCode);
  async function filesAt(path: string) {
    const files = [];
    for await (const file of workspace.copyOut(path)) files.push(file);
    return files;
  }
  for (const name of ["long", "loop", "file"]) expect(await filesAt(`/app/${name}/x`)).toEqual([]);
  expect(await filesAt("/app/odd")).toHaveLength(2);
});

test("stopping a workspace under a command blames nobody", async () => {
  const sandbox = testSandbox();
  const workspace = await sandbox.open(await imageOf(sandbox, ""));
  await workspace.exec(["true"]);
  const [outcome] = await Promise.allSettled([workspace.exec(["sleep", "600"]), workspace.stop()]);
  expect(outcome).toMatchObject({ reason: { code: "SANDBOX_CLOSED" } });
});
