import { localSandbox } from "@tallyproof/sandbox";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { testGraderFailures } from "../test/grader-failures.js";
import { filesOf, replacing, SHELL_FIX, shellAgent, shellTask, SOLVER } from "../test/patch-kit.js";
import { standInUpstream } from "../../gateway/test/stand-in-upstream.js";
import { gradePatch, runProblem } from "./run-problem.js";

const sandbox = localSandbox();
afterAll(() => sandbox.close());

describe("how patch graders have gone wrong", () => testGraderFailures(() => sandbox));

describe("an agent", () => {
  const run = (script: string, task = shellTask()) =>
    runProblem(task, shellAgent(script), { sandbox });

  test("is given the statement and its budget, and its diff is graded", async () => {
    const result = await run(`cat >&2; ${SOLVER}`);
    expect(result).toMatchObject({ problemId: "answer", solved: true, score: 1, reason: "solved" });
    const request = { problem_statement: "Make the answer right.", budget: { seconds: 600 } };
    expect(JSON.parse(result.logs.agent)).toEqual(request);
  });

  test("gains nothing from what it leaves in its own workspace", async () => {
    const result = await run("echo right > answer.txt");
    expect(result).toMatchObject({ solved: false, reason: "empty-patch" });
  });

  test("owns its crash, even one that looks like a missing program", async () => {
    const fault = { owner: "submission", code: "agent-crash" };
    expect(await run(`${SOLVER}; exit 127`)).toMatchObject({ solved: false, fault });
  });

  test("owns its time-out", async () => {
    const hurried = shellTask({ "task.toml": "[agent]\ntimeout_sec = 0.05" });
    const fault = { owner: "submission", code: "agent-timeout" };
    expect(await run("sleep 60", hurried)).toMatchObject({ solved: false, fault });
  });

  test("owns having no way to start", async () => {
    const result = await runProblem(shellTask(), filesOf({ "notes.txt": "" }), { sandbox });
    expect(result.fault).toMatchObject({ owner: "submission", code: "bad-agent" });
  });

  test("cannot void its run with a command too long to start", async () => {
    const manifest = JSON.stringify({ command: `echo ${"a".repeat(200_000)}` });
    const agent = filesOf({ "tallyproof.json": manifest });
    const { fault } = await runProblem(shellTask(), agent, { sandbox });
    expect(fault).toMatchObject({ owner: "submission", code: "bad-agent" });
    expect(fault?.message).toContain("at most 8192 characters");
  });

  test("is not charged for an upstream that is down", async () => {
    const upstream = await standInUpstream((_, response) => void response.writeHead(503).end());
    onTestFinished(() => upstream.close());
    const ask = `node -e 'fetch(process.env.OPENAI_BASE_URL + "/chat/completions", {
      method: "POST", body: JSON.stringify({ messages: [{ role: "user", content: "Help" }] }) })'`;
    const gateway = { upstream: upstream.url, patienceMs: 0 };
    const result = await runProblem(shellTask(), shellAgent(ask), { sandbox, gateway });
    expect(result.fault?.owner).toBe("infrastructure");
  });
});

describe("a plain Harbor task", () => {
  const harbor = (script: string) =>
    shellTask({
      "task.toml": 'version = "1.0"',
      "tests/expected.json": undefined,
      "solution/solve.sh": undefined,
      "tests/test.sh": script,
    });
  const rewarding = harbor(
    'cd /app\r\ncase $(cat answer.txt) in right) echo 1;; wrong) echo 0;; esac > "/logs/verifier/reward.txt"\r\n',
  );

  test("is graded by its reward, even with a script saved on Windows", async () => {
    expect(await gradePatch(rewarding, SHELL_FIX, { sandbox })).toMatchObject({ solved: true });
  });

  test("blames a missing reward on the patch only if the untouched tree has one", async () => {
    const patch = replacing("answer.txt", "wrong", "neither");
    const spoiled = await gradePatch(rewarding, patch, { sandbox });
    expect([spoiled.reason, spoiled.fault]).toEqual(["no-report", undefined]);
    const broken = await gradePatch(harbor("true"), patch, { sandbox });
    expect(broken.fault?.owner).toBe("infrastructure");
  });
});

test("a patch that hangs the tests owns the time-out", async () => {
  const task = shellTask({
    "task.toml": '[verifier]\ntimeout_sec = 0.05\n[metadata.tallyproof]\nresults = "tap"',
    "tests/test.sh": "sleep 60",
    "solution/solve.sh": undefined,
  });
  const { fault } = await gradePatch(task, SHELL_FIX, { sandbox });
  expect(fault).toMatchObject({ owner: "submission", code: "tests-timeout" });
});

test("a task whose tree is in its image says that it needs Docker", async () => {
  const task = shellTask({
    "task.toml": '[environment]\ndocker_image = "some/image"',
    "environment/Dockerfile": undefined,
  });
  await expect(gradePatch(task, SHELL_FIX, { sandbox })).rejects.toThrow("Use the Docker sandbox");
});
