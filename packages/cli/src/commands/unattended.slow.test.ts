// A whole subnet as separate processes of the built command, against a stand-in node.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { toU16 } from "@tallyproof/incentive";
import { followLedger } from "@tallyproof/validator";
import { expect, onTestFinished, test } from "vitest";
import { standInNode } from "../../../chain/test/stand-in/node.js";
import { writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { builtCli, startCli } from "../../test/built-cli.js";
import { scratchFolder } from "../../test/run-command.js";
import { addressOf as at, keyFileOf, skilled } from "../../test/subnet-kit.js";

const VALIDATORS = ["v1", "v2", "v3"];
const COMMON = ["--sandbox", "local", "--plugin", "../skill.mjs", "--poll-seconds", "1"];

/** A submission's file `skill` holds its score. A run hangs while its validator has a file `hang`. */
const PLUGIN = `import { existsSync } from "node:fs";
export default { challenges: [{
  id: "skill@1",
  plan: () => [{ name: "final", role: "final", validators: 3, seed: "own", terms: {} }],
  build: async () => ({ ok: true, image: { digest: "none", remove: async () => {} }, log: "" }),
  async run({ files }) {
    while (existsSync("hang")) await new Promise((resume) => setTimeout(resume, 100));
    return Number(Buffer.from(files.find(({ path }) => path === "skill").bytes));
  },
  grade: (run, score) => ({ score }),
}] };`;

async function until(what: string, look: () => unknown, log: object[]) {
  for (const giveUpAt = Date.now() + 400_000; Date.now() < giveUpAt; await sleep(250)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(
    `No ${what}. The log ends:\n${log
      .slice(-40)
      .map((it) => JSON.stringify(it))
      .join("\n")}`,
  );
}

/** Runs a command, and starts it again whenever it dies, as systemd or compose would. */
function supervised(cwd: string, args: () => string[], onLine: (line: string) => void) {
  let child;
  let pause: Promise<unknown> | undefined;
  let isWanted = true;
  const ended = (async () => {
    for (;;) {
      child = startCli(cwd, args());
      createInterface(child.stderr).on("line", onLine);
      const [code] = await once(child, "close");
      await (isWanted && (pause ?? sleep(500)));
      if (!isWanted) return code;
    }
  })();
  const stop = (signal: string) => ((isWanted = false), child.kill(signal), ended);
  onTestFinished(() => void stop("SIGKILL"));
  return {
    stop,
    killUntil(condition: Promise<unknown>) {
      pause = condition.finally(() => (pause = undefined));
      child.kill("SIGKILL");
      return pause;
    },
  };
}

test(
  "three rounds close unattended through every fault, and the chain has the ledger's weights",
  { timeout: 1_200_000 },
  async () => {
    const home = scratchFolder();
    const names = ["owner", "keeper", ...VALIDATORS, "ada", "bo", "dee"];
    const node = await standInNode({
      neurons: names.map((name) => ({ hotkey: at(name), permit: VALIDATORS.includes(name) })),
      ...{ pace: "clock", blockMs: 500, settings: { Tempo: 16, WeightsSetRateLimit: 8n } },
    });
    onTestFinished(node.close);

    const policy = {
      ...{ subnet: { name: "test", netuid: 7 }, challenge: "skill@1", seedBlockDelay: 1 },
      ...{ owner: at("owner"), validators: VALIDATORS.map(at) },
      incentive: { mechanism: "king-of-the-hill@2", burn: { hotkey: at("owner"), share: 0.25 } },
      onChain: { keeper: at("keeper"), versionKey: 3, firstSeen: "commitment" },
    };
    const party = (keys: string[], more = {}) => ({
      ...Object.fromEntries(keys.map((name) => [`keys/${name}`, keyFileOf(name)])),
      "tallyproof.config.jsonc": JSON.stringify({
        format: "tallyproof/config",
        formatVersion: 1,
        keys: ["keys"],
        chain: node.url,
        ...more,
      }),
    });
    writeTree({ "skill.mjs": PLUGIN, "v1/hang": "" }, home);
    writeTree(party(["owner", "keeper"], { policy }), join(home, "keeper"));
    for (const name of VALIDATORS) writeTree(party([name]), join(home, name));

    const log = [];
    const logTo = (who: string) => (line: string) =>
      log.push({ who, ...(line.startsWith("{") ? JSON.parse(line) : { event: "not-json", line }) });
    const logs = (who: string, event: string, from = log.length) =>
      until(
        `${event} of ${who}`,
        () => log.slice(from).find((it) => it.who === who && it.event === event),
        log,
      );

    let port = "0";
    const serve = () => [
      "serve",
      "--out",
      "public",
      "--round-minutes",
      "0.1",
      "--port",
      port,
      ...COMMON,
    ];
    const keeper = supervised(join(home, "keeper"), serve, logTo("keeper"));
    const { url } = await logs("keeper", "listening");
    port = new URL(url).port;
    const validators = VALIDATORS.map((name) =>
      supervised(join(home, name), () => ["validate", url, "--port", "0", ...COMMON], logTo(name)),
    );
    async function submit(name: string, skill: number) {
      writeTree(
        {
          ...party([name]),
          ...Object.fromEntries(
            Object.entries(skilled(skill, name)).map(([path, text]) => [`work/${path}`, text]),
          ),
        },
        join(home, name),
      );
      const flags = ["--key", `keys/${name}`, "--chain", node.url, "--json", ...COMMON];
      const { code, stdout, stderr } = await builtCli(join(home, name), [
        "submit",
        "work",
        url,
        ...flags,
      ]);
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    }

    // A validator is killed in the middle of a run.
    const first = Promise.all([submit("ada", 0.8), submit("bo", 0.6)]);
    await logs("v1", "building");
    await validators[0].killUntil(sleep(500).then(() => rmSync(join(home, "v1/hang"))));
    const [ada, bo] = await first;
    expect([ada.outcome.score, bo.outcome.score]).toEqual([0.8, 0.6]);
    await until("first weights", () => node.weightsOf(at("v2"))[at("bo")], log);

    // A newcomer gets bo's uid. The keeper is killed, and stays down until v2 has set weights without it.
    node.register(at("cy"), at("bo"));
    const second = submit("cy", 0.7);
    await logs("keeper", "building");
    async function outage() {
      const { message } = await logs("v2", "ledger-failed");
      expect(message).toMatch(/KEEPING THE WEIGHTS OF ROUND \d+ ALIVE/);
      const { url: own } = await logs("v2", "listening", 0);
      expect((await fetch(`${own}/health`)).status).toBe(503);
      expect(await (await fetch(`${own}/metrics`)).text()).toContain("tallyproof_ledger_stale 1");
      await logs("v2", "weights-sent");
    }
    await keeper.killUntil(outage());
    expect((await second).outcome.score).toBe(0.7);

    // The champion swaps its hotkey. Connections break just as the node takes each of the next calls.
    node.swapHotkey(at("ada"), at("ada 2"));
    let offers = 0;
    node.losesAnswer = (method) =>
      method === "author_submitExtrinsic" && offers < 8 && offers++ % 2 === 0;
    expect((await submit("dee", 0.65)).outcome.score).toBe(0.65);

    const state = await (await followLedger(url)).read();
    const { weights } = state.rounds.findLast(({ closed }) => closed).closed.record;
    const hotkeys = Object.keys(weights);
    expect(hotkeys.toSorted()).toEqual(["owner", "ada 2", "cy", "dee"].map(at).sort());
    const { values } = toU16([...hotkeys.keys()], Object.values(weights));
    const expected = Object.fromEntries(hotkeys.map((hotkey, index) => [hotkey, values[index]]));
    expect(expected[at("ada 2")]).toBe(65_535);
    const isRevealed = (name) =>
      hotkeys.every((it) => node.weightsOf(at(name))[it] === expected[it]);
    await until("reveal", () => offers === 8 && VALIDATORS.every(isRevealed), log);
    for (const name of VALIDATORS) expect(node.weightsOf(at(name))).toEqual(expected);

    const scoredRounds = new Set([...state.scores.values()].map(({ round }) => round));
    expect(scoredRounds.size).toBeGreaterThanOrEqual(3);
    expect(state.scores.size).toBe(12);
    expect(node.calls.filter(({ error }) => error)).toEqual([]);
    const commits = node.calls.flatMap(({ params }) => params.commit ?? []);
    expect(new Set(commits).size).toBe(commits.length);

    expect(await Promise.all([keeper, ...validators].map((it) => it.stop("SIGTERM")))).toEqual([
      0, 0, 0, 0,
    ]);
    expect(log.filter(({ event }) => ["not-json", "score-conflict"].includes(event))).toEqual([]);
    const flags = ["--chain", node.url, "--receipt", bo.file, "--plugin", "../skill.mjs", "--json"];
    const audit = (
      await builtCli(join(home, "keeper"), ["verify", "public", "--no-cache", ...flags])
    ).json();
    expect(audit).toMatchObject({ verdict: "verified", problems: [] });
    expect(audit.onChain.anchors.checked).toBeGreaterThan(2);
    expect(audit.onChain.validators.map(({ status }) => status)).toEqual(["same", "same", "same"]);
    expect(audit.trusted.map(({ code }) => code).filter((it) => it !== "history")).toEqual([
      "fingerprints",
      "transcripts",
    ]);
  },
);
