import { readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { expecting, shellTaskTree, writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { completion, standInUpstream } from "../../../gateway/test/stand-in-upstream.js";
import { addressOf, each, everythingIn, keyFileOf, subnetProject } from "../../test/subnet-kit.js";

const markedTask = (instruction: string) =>
  shellTaskTree({
    "instruction.md": `${instruction} INSTRUCTION_MARKER`,
    "tests/test.sh":
      'echo "# LOG_MARKER"; grep -q right answer.txt || printf "not "; echo "ok - NAME_MARKER"; echo 1..1',
    "tests/expected.json": expecting({ failToPass: ["NAME_MARKER"] }),
  });

/** Solves the easy tasks, and puts the model's reply in its log and its patch. */
const leakyAgent = {
  "tallyproof.json": '{"command": ["node", "agent.mjs"]}',
  "agent.mjs": `
    import { execSync } from "node:child_process";
    import { readFileSync, writeFileSync } from "node:fs";
    const body = JSON.stringify({ messages: [{ role: "user", content: "Help" }] });
    const url = process.env.OPENAI_BASE_URL + "/chat/completions";
    const { choices } = await (await fetch(url, { method: "POST", body })).json();
    const answer = readFileSync(0, "utf8").includes("Easy") ? "right" : "no idea";
    console.error(choices[0].message.content);
    writeFileSync("answer.txt", answer + " " + choices[0].message.content + "\\n");
    execSync("git diff", { stdio: "inherit" });`,
};

test("a patch round verifies, and its public folder holds only totals", async () => {
  const upstream = await standInUpstream(() => completion({ content: "REPLY_MARKER" }));
  const stages = [
    { name: "screener", problems: 2, validators: 1, passAt: 0.5 },
    { name: "validators", problems: 2, validators: 2 },
  ];
  const subnet = subnetProject({
    policy: {
      challenge: "patch@2",
      params: { stages, model: { name: "frozen" } },
      validators: [addressOf("v1"), addressOf("v2")],
      incentive: { mechanism: "ridges" },
    },
    ...{ plugins: [], tasks: "tasks", upstream: { url: upstream.url } },
  });
  for (const [index, kind] of ["Easy", "Easy", "Easy", "Hard"].entries()) {
    writeTree(markedTask(kind), subnet.path("tasks", `TASK_MARKER-${index}`));
  }
  await subnet.enter("leaky", leakyAgent);
  await subnet.enter("idle", { "tallyproof.json": '{"command": "true"}' });
  await subnet.enter("no-agent", { "README.md": "Soon." });

  // The second validator works apart, so private evidence travels in a bundle too.
  const apart = { format: "tallyproof/config", formatVersion: 1, keys: ["v2.json"] };
  const shared = {
    submissions: "../submissions",
    tasks: "../tasks",
    upstream: { url: upstream.url },
  };
  const config = JSON.stringify({ ...apart, ...shared });
  writeTree({ "v2.json": keyFileOf("v2"), "config.json": config }, subnet.path("v2"));
  const asV2 = ["--as", addressOf("v2"), "--out", subnet.out, "--sandbox", "local"];
  for (let stage = 0; stage <= stages.length; stage++) {
    if ((await subnet.round("--json")).json().status === "closed") break;
    expect((await subnet.cli("round", subnet.path("v2/config.json"), ...asV2)).code).toBe(0);
    expect((await subnet.ledger("import", subnet.path("v2/bundles"))).code).toBe(0);
  }

  const summary = await subnet.show();
  expect(summary).toMatchObject({ round: 1, open: false });
  expect(each(summary, "weight")).toEqual({ leaky: 1, idle: 0, "no-agent": 0 });
  expect(each(summary, "reason")).toMatchObject({ idle: "screened-out", "no-agent": "invalid" });

  const outsider = (await subnet.verify()).json();
  const insider = (await subnet.verify("--private", subnet.path("private"))).json();
  expect(outsider).toMatchObject({ verdict: "verified", checked: { scores: 0 } });
  expect(outsider.trusted).toContainEqual(
    expect.objectContaining({ code: "hidden-outcomes", count: 4 }),
  );
  expect(insider).toMatchObject({ verdict: "verified", checked: { scores: 4 } });

  const shown = everythingIn(subnet.out) + subnet.printed.join();
  const hidden = everythingIn(subnet.path("private"));
  const markers = ["TASK", "NAME", "LOG", "REPLY"].map((kind) => `${kind}_MARKER`);
  for (const secret of [...markers, '"solved"', '"outcomes"', '"salt"']) {
    expect(hidden).toContain(secret);
    expect(shown).not.toContain(secret);
  }
  expect(shown).not.toContain("MARKER");

  rmSync(subnet.path("private/objects", readdirSync(subnet.path("private/objects"))[0]));
  expect((await subnet.verify("--private", subnet.path("private"))).code).toBe(1);
});
