import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { lockFolder } from "@tallyproof/validator/internal";
import { describe, expect, test } from "vitest";
import { writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { builtCli } from "../../test/built-cli.js";
import {
  addressOf,
  each,
  everythingIn,
  keyFileOf,
  secretOf,
  skilled,
  subnetProject,
} from "../../test/subnet-kit.js";

async function afterOneRound(...parameters: Parameters<typeof subnetProject>) {
  const subnet = subnetProject(...parameters);
  await subnet.enter("ada", skilled(0.6, "ada"));
  await subnet.round();
  return subnet;
}

test("a second writer is refused, and changes nothing", async () => {
  const subnet = await afterOneRound();
  const before = subnet.lines();
  const unlock = await lockFolder(subnet.out);
  for (const refused of [await subnet.round(), await subnet.ledger("admit")]) {
    expect(refused.code).toBe(2);
    expect(refused.stderr).toContain(`Process ${process.pid} is writing to`);
  }
  expect(subnet.lines()).toEqual(before);
  await unlock();
  expect((await subnet.round()).code).toBe(0);
});

test("a torn last line is reported by the audit, and set aside by the next round", async () => {
  const subnet = await afterOneRound();
  const torn = subnet.lines()[1].slice(0, 40);
  appendFileSync(subnet.path("public/ledger.jsonl"), torn);
  expect((await subnet.verify()).json().notes).toMatchObject([{ code: "TORN_LINE" }]);

  const { stderr } = await subnet.round();
  const [, aside] = /last line was unfinished\. It is set aside in (.*)\.\n/.exec(stderr) ?? [];
  expect(readFileSync(aside, "utf8")).toBe(torn);
  expect((await subnet.verify()).json()).toMatchObject({ verdict: "verified", notes: [] });
});

test("an edited config changes no rule, and the round says so", async () => {
  const subnet = await afterOneRound();
  const { policyHash } = await subnet.show();
  subnet.configure({ policy: { deadlineHours: 1 } });
  const round = await subnet.round("--json");
  expect(round.stderr).toContain("is not the ledger's, and the ledger's holds");
  expect(round.json()).toMatchObject({ round: 2, policyHash });
});

test("the demo does not write into another subnet's ledger", async () => {
  const subnet = await afterOneRound();
  const before = subnet.lines();
  const { stdout } = await builtCli(subnet.path(), ["round", "--out", "public", "--json"]);
  expect(JSON.parse(stdout).error.code).toBe("WRONG_SUBNET");
  expect(subnet.lines()).toEqual(before);
});

test.each([
  [{ policy: { validators: [] } }, "config.jsonc: The policy: validators is wrong"],
  [{ policy: { challenge: "patch@1" } }, 'patch@1 with "tasks"'],
  [{ policy: { challenge: "harness@1", params: { sise: "small" } } }, '"sise"'],
  [{ keys: ["keys/v1.json"] }, "The key of the owner"],
  [{ chain: undefined }, 'names no "chain"'],
  [{ sandbx: "local" }, '"sandbx"'],
])("a config with %j is refused before a ledger is begun", async (settings, message) => {
  const subnet = subnetProject(settings);
  const { code, stderr } = await subnet.round();
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(existsSync(subnet.path("public/ledger.jsonl"))).toBe(false);
});

describe("secret keys", () => {
  test("reach no output, even when they are damaged or passed in the wrong place", async () => {
    const subnet = await afterOneRound();
    await subnet.round("--as", `0x${secretOf("v1")}`);
    await subnet.cli("round", subnet.path("keys/v1.json"), "--out", subnet.out);
    await subnet.ledger("import", subnet.path("keys"), "--json");
    writeTree({ "stray.ticket.json": keyFileOf("ada") }, subnet.path("submissions"));
    await subnet.ledger("admit");
    writeFileSync(subnet.path("keys/owner.json"), `${secretOf("owner")} oops`);
    expect((await subnet.round()).stderr).toContain("owner.json holds no valid");

    const shown = subnet.printed.join() + everythingIn(subnet.out);
    for (const name of ["owner", "v1", "ada"]) {
      expect(shown).not.toContain(secretOf(name).slice(0, 8));
    }
  });

  test("may not lie in the public folder", async () => {
    const subnet = subnetProject();
    const { code, stderr } = await subnet.cli("round", subnet.config, "--out", subnet.path());
    expect([code, stderr]).toEqual([2, expect.stringContaining("lies in the public folder")]);
    expect(readdirSync(subnet.path())).not.toContain("ledger.jsonl");
  });

  test("are read from a wallet's folder, beside their public halves", async () => {
    const subnet = subnetProject();
    writeTree({ "v1pub.txt": `{"ss58Address": "${addressOf("v1")}"}` }, subnet.path("keys"));
    expect((await subnet.round()).code).toBe(0);
  });
});

describe("on a real chain", () => {
  const block = (number: number, time: number) => ({
    number,
    hash: `0x${`${number}`.padStart(64, "b")}`,
    time: new Date(time).toISOString(),
  });

  async function sealed() {
    const subnet = subnetProject({ chain: "chain.json" });
    const neurons = ["owner", "v1", "ada"].map((name) => ({
      hotkey: addressOf(name),
      coldkey: addressOf(`${name}'s coldkey`),
    }));
    function exportChain(...blocks: object[]): void {
      const file = { format: "tallyproof/chain", formatVersion: 1, netuid: 7, neurons, blocks };
      writeFileSync(subnet.path("chain.json"), JSON.stringify(file));
    }
    await subnet.enter("ada", skilled(0.6, "ada"));
    await subnet.enter("unregistered", skilled(0.9, "unregistered"));
    exportChain(block(1000, Date.now() - 7_200_000));
    const first = await subnet.round("--sandbox", "local", "--json");
    return { ...subnet, exportChain, first };
  }

  test("a round waits for a block that is still to come, and pays by uid", async () => {
    const { exportChain, first, ...subnet } = await sealed();
    const again = (...flags: string[]) => subnet.round("--sandbox", "local", ...flags);
    const { status, blockNumber } = first.json();
    expect(status).toBe("awaiting-block");
    // Two hours are 600 blocks that the export does not show, and the delay adds 5.
    expect(blockNumber).toBeGreaterThan(1605);
    expect(first.stderr).toContain("the chain export is 2 hours old");
    expect((await again()).stdout).toContain(`Block ${blockNumber} gives its seeds`);
    expect(await subnet.show()).toMatchObject({ open: true, blockNumber });

    exportChain(block(blockNumber, 0));
    expect((await again()).stderr).toContain("over a month before the keeper's");

    exportChain(block(blockNumber, Date.now() + 60_000));
    const closed = await again("--build-network", "--json");
    expect(closed.stderr).toContain("its seed is public");
    expect(each(closed.json(), "reason")).toEqual({ ada: "champion", unregistered: "pending" });
    expect(closed.json().payload.payload).toEqual({ netuid: 7, uids: [2], weights: [65_535] });

    const audit = (await subnet.verify("--chain", subnet.path("chain.json"))).json();
    expect(audit.verdict).toBe("verified");
    expect(audit.trusted.map(({ code }) => code)).not.toContain("block-hashes");
  });

  test("nothing of practice is let in: neither its sandbox nor its blocks", async () => {
    const subnet = await sealed();
    const refusal = async (...flags: string[]) =>
      (await subnet.round("--json", ...flags)).json().error.code;
    expect(await refusal()).toBe("UNSAFE_SANDBOX");
    subnet.configure({ chain: "practice" });
    expect(await refusal()).toBe("MIXED_CHAINS");
    expect(await refusal("--as", addressOf("v1"))).toBe("UNSAFE_SANDBOX");
  });
});
