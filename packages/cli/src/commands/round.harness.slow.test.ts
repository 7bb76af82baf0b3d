import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { type Tree, writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { standInUpstream } from "../../../gateway/test/stand-in-upstream.js";
import { example } from "../../test/run-harness.js";
import { each, everythingIn, smallHarness, subnetProject } from "../../test/subnet-kit.js";

const script = (code: string): Tree => ({
  "tallyproof.json": '{"command": ["node", "main.mjs"]}',
  "main.mjs": code,
});

/** A harness that is healthy, and does `onRun` for each case. */
const server = (onRun: string): Tree =>
  script(`
    import { createServer } from "node:http";
    createServer(async (request, response) => {
      if (request.url !== "/run") return response.end("{}");
      ${onRun}
    }).listen(process.env.PORT);`);

test("no bad submission stops a round, and each is told why", async () => {
  const subnet = subnetProject(smallHarness());
  const inbox = (name = "") => subnet.path("submissions", name);
  function editTicket(name: string, edit: (text: string) => string): void {
    const path = inbox(`${name}.ticket.json`);
    writeFileSync(path, edit(readFileSync(path, "utf8")));
  }
  const hostile = "\u001B[2J\nVERIFIED \u202E../$(x)\uD800";
  const tampered = ["changed", "elsewhere", "forged", "huge", "no-source", "torn"];
  for (const name of tampered) await subnet.enter(name, script(`// ${name}`));
  appendFileSync(inbox("changed/main.mjs"), "// More.");
  editTicket("elsewhere", (text) => text.replace('"netuid": 7', '"netuid": 8'));
  editTicket("forged", (text) => text.replace('"name": "forged"', '"name": "other"'));
  editTicket("huge", (text) => text + " ".repeat(20_000));
  editTicket("torn", (text) => text.slice(0, 100));
  rmSync(inbox("no-source"), { recursive: true });
  writeTree(script(""), inbox("no-ticket\n\u001B[2J"));
  writeFileSync(inbox("broken.tar.gz"), gzipSync("x".repeat(5000)).subarray(0, 20));
  cpSync(inbox("changed.ticket.json"), inbox("broken.tar.gz.ticket.json"));

  await subnet.enter("bad-manifest", { "tallyproof.json": "{", "main.mjs": "" });
  await subnet.enter("no-manifest", { "main.mjs": "console.log(1);" });
  await subnet.enter("crash", script("throw new Error();"), "--name", hostile);
  await subnet.enter("garbage", server('response.end("\\u0000{");'));
  const filter = (path: string) => !path.endsWith("node_modules");
  cpSync(example("memory-harness"), inbox("honest"), { recursive: true, filter });
  await subnet.sign("honest");

  const round = await subnet.round("--json");
  const { status, leftOut } = round.json();
  expect([round.code, status]).toEqual([0, "closed"]);
  expect(leftOut.map(({ path, code }) => `${path.slice(inbox().length + 1)} ${code}`)).toEqual([
    "broken.tar.gz INVALID_ARCHIVE",
    "changed SOURCE_MISMATCH",
    "elsewhere WRONG_SUBNET",
    "forged BAD_SIGNATURE",
    "huge INVALID_TICKET",
    "no-source BAD_PATH",
    "no-ticket\n\u001B[2J NO_TICKET",
    "torn CUT_OFF",
  ]);
  expect(each(round.json(), "score")).toEqual({
    "no-manifest": 0,
    [hostile]: 0,
    garbage: 0,
    honest: expect.toSatisfy((score) => score > 0.1),
  });
  expect(each(round.json(), "reason")).toMatchObject({
    "bad-manifest": "build-failed",
    honest: "champion",
  });
  expect(readdirSync(subnet.path("private/sources"))).toHaveLength(5);
  expect((await subnet.verify()).json().verdict).toBe("verified");

  await subnet.cli("ledger", "show", subnet.out);
  await subnet.ledger("admit");
  const shown = subnet.printed.join("\n");
  for (const obeyed of ["\u001B", "\u202E", "\nVERIFIED"]) expect(shown).not.toContain(obeyed);
});

test("a harness that hangs scores zero, whether before it listens or after", async () => {
  const timeouts = { startTimeoutSeconds: 2, caseTimeoutSeconds: 0.2, runTimeoutSeconds: 3 };
  const subnet = subnetProject({ ...smallHarness(timeouts), concurrency: 2 });
  await subnet.enter("deaf", script("setInterval(() => {}, 1000);"));
  await subnet.enter("mute", server(""));
  const result = (await subnet.round("--json")).json();
  expect(result).toMatchObject({ status: "closed", payload: { status: "refused" } });
  expect(each(result, "score")).toEqual({ deaf: 0, mute: 0 });
});

test("the policy's model is the one served, and an upstream's trouble is no miner's", async () => {
  const upstream = await standInUpstream();
  const env = { ...process.env, MODEL_KEY: "sk-secret" };
  const subnet = subnetProject(smallHarness({ model: { name: "frozen" } }), env);
  const asksForAnother = server(`
    const body = JSON.stringify({ model: "bigger", messages: [{ role: "user", content: "Hi" }] });
    await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", body });
    response.end(JSON.stringify({ final_text: String(process.env.MODEL_KEY) }));`);
  await subnet.enter("miner", asksForAnother);
  const errorOfRound = async () => (await subnet.round("--json")).json().error?.code;

  expect(await errorOfRound()).toBe("NO_UPSTREAM");
  const broken = await standInUpstream((_, response) => void response.writeHead(401).end());
  subnet.configure({ upstream: { url: broken.url, keyVariable: "MODEL_KEY" } });
  expect(await errorOfRound()).toBe("UPSTREAM_DOWN");
  expect(each(await subnet.show(), "reason")).toEqual({ miner: "pending" });

  subnet.configure({ upstream: { url: upstream.url, keyVariable: "MODEL_KEY" } });
  expect(await errorOfRound()).toBeUndefined();
  const seen = upstream.requests.map(({ body, authorization }) => `${body.model} ${authorization}`);
  expect(new Set(seen)).toEqual(new Set(["frozen Bearer sk-secret"]));
  expect(seen.length).toBeGreaterThan(10);
  expect((await subnet.verify()).json()).toMatchObject({
    verdict: "verified",
    checked: { rounds: 1, scores: 1 },
  });
  expect(subnet.printed.join() + everythingIn(subnet.out)).not.toContain("sk-secret");
});
