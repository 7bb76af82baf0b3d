import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { signerFromKeyFile } from "@tallyproof/validator";
import { describe, expect, test } from "vitest";
import { writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { addressOf, each, keyFileOf, skilled, subnetProject } from "../../test/subnet-kit.js";

async function withTwoMiners(...parameters: Parameters<typeof subnetProject>) {
  const subnet = subnetProject(...parameters);
  await subnet.enter("ada", skilled(0.8, "ada"));
  await subnet.enter("bo", skilled(0.6, "bo"));
  await subnet.round();
  return subnet;
}

test("key writes a file for this user alone, prints only its address, and replaces none", async () => {
  const { cli, path } = subnetProject();
  const { stdout } = await cli("ledger", "key", path("new.json"));
  const written = readFileSync(path("new.json"), "utf8");
  expect(stdout).toBe(`${signerFromKeyFile(written).address}\n`);
  expect(statSync(path("new.json")).mode & 0o077).toBe(0);
  expect((await cli("ledger", "key", path("new.json"))).code).toBe(2);
  expect(readFileSync(path("new.json"), "utf8")).toBe(written);
});

test("policy founds a ledger, for which a miner signs with no config", async () => {
  const subnet = subnetProject();
  expect((await subnet.ledger("admit")).stderr).toContain("has no ledger.jsonl");
  expect((await subnet.ledger("policy")).stdout).toContain("It begins a new ledger.");

  const source = writeTree(skilled(0.5, "ada"), subnet.path("submissions/ada"));
  const key = ["--key", subnet.path("keys/v1.json")];
  const signed = await subnet.cli("ledger", "sign", `${source}/`, ...key, "--ledger", subnet.out);
  expect(signed.stdout).toContain(`${source}.ticket.json`);
  expect((await subnet.ledger("admit")).stdout).toBe("Admitted 1 submission.\n");
  expect((await subnet.cli("ledger", "show", subnet.out)).stdout).toMatch(
    /1 submission, and no round yet/,
  );
});

test("sign refuses a source that holds the miner's key", async () => {
  const subnet = subnetProject();
  const { code, stderr } = await subnet.enter("ada", { "wallet/hot": keyFileOf("ada") });
  expect([code, stderr]).toEqual([2, expect.stringContaining("holds your key, as wallet/hot")]);
  expect(existsSync(subnet.path("submissions/ada.ticket.json"))).toBe(false);
});

test("admit fixes who was first, whatever the names, and keeps the source", async () => {
  const subnet = subnetProject();
  await subnet.ledger("policy");
  await subnet.enter("z-author", skilled(0.6, "author"));
  await subnet.ledger("admit");
  expect((await subnet.ledger("admit", "--json")).json()).toEqual({ admitted: [], leftOut: [] });
  rmSync(subnet.path("submissions"), { recursive: true });
  await subnet.enter("a-thief", skilled(0.6, "author"));

  const result = (await subnet.round("--json")).json();
  expect(each(result, "reason")).toEqual({ "z-author": "champion", "a-thief": "copy" });
});

test("policy says whether a change holds at once, and hands a subnet over", async () => {
  const subnet = await withTwoMiners();
  const adopt = async (policy: object) => {
    subnet.configure({ policy });
    const { stdout, stderr } = await subnet.ledger("policy");
    return stdout + stderr;
  };
  expect(await adopt({})).toContain("it is the policy in force");
  expect(await adopt({ deadlineHours: 2 })).toContain("so it is in effect");
  expect(await adopt({ params: { version: 2 } })).toContain("It takes effect once");
  const { pendingPolicyHash } = await subnet.show();
  expect((await subnet.round("--json")).json().policyHash).toBe(pendingPolicyHash);

  expect(await adopt({ params: { version: 2 }, owner: addressOf("heir") })).toContain("in effect");
  expect(await adopt({ params: { version: 2 } })).toContain("is not at hand");
  expect((await subnet.verify()).json().verdict).toBe("verified");
});

describe("disputes", () => {
  test("ban and unban move the crown, and only the owner may", async () => {
    const subnet = await withTwoMiners();
    const ban = ["ban", "ada", "--reason", "Fraud."] as const;
    const usurped = await subnet.ledger(...ban, "--key", subnet.path("keys/v1.json"));
    expect(usurped.stderr).toContain("its signature is not that of");

    expect((await subnet.ledger(...ban)).stdout).toContain(`bans ${addressOf("ada")}.`);
    expect(each(await subnet.show(), "weight")).toEqual({ ada: 0, bo: 1 });
    const { correction } = (await subnet.verify("--miner", "bo", "--round", "1")).json();
    expect(correction).toMatchObject({ recorded: expect.closeTo(0.1), corrected: 1 });

    await subnet.ledger("unban", addressOf("ada"), "--reason", "Cleared.");
    expect(each(await subnet.show(), "reason")).toEqual({ ada: "champion", bo: "tail" });
  });

  test("void has another validator score again", async () => {
    const subnet = subnetProject({ policy: { validators: [addressOf("v1"), addressOf("v2")] } });
    writeTree({ "v2.json": keyFileOf("v2") }, subnet.path("keys"));
    await subnet.enter("ada", skilled(0.8, "ada"));
    const [run] = each((await subnet.round("--json")).json(), "runs").ada;

    const { stdout } = await subnet.ledger("void", `${run.score.index}`, "--reason", "Wrong.");
    expect(stdout).toContain(`voids the score of ${run.validator} for ada`);
    const round = await subnet.round("--json");
    expect(round.stderr).toMatch(/had its score voided\. \w+ takes over/);
    expect(each(round.json(), "runs").ada).toMatchObject([
      { status: "voided" },
      { status: "counted" },
    ]);
  });

  test("reinstate pays a submission that was held as a copy", async () => {
    const subnet = await withTwoMiners();
    await subnet.enter("twin", skilled(0.7, "ada"));
    expect(each((await subnet.round("--json")).json(), "reason").twin).toBe("copy");
    await subnet.ledger("reinstate", "twin", "--reason", "Both use one library.");
    expect(each((await subnet.round("--json")).json(), "reason").twin).toBe("tail");
  });

  test.each([
    ["void", "1", 'no score "1"'],
    ["reinstate", "ada", "is held as a copy"],
    ["ban", "nobody", 'no miner "nobody"'],
    ["unban", "ada", "not banned"],
  ])("%s %s is refused", async (command, target, message) => {
    const subnet = await withTwoMiners();
    const before = subnet.lines();
    const { code, stderr } = await subnet.ledger(command, target, "--reason", "Why not.");
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(subnet.lines()).toEqual(before);
  });
});

describe("bundles", () => {
  async function awaitingV2() {
    const validators = [addressOf("v1"), addressOf("v2")];
    const subnet = await withTwoMiners({ policy: { validators, params: { validators: 2 } } });
    writeTree({ "v2.json": keyFileOf("v2") }, subnet.path("keys"));
    const bundle = subnet.path("bundles/v2.json");
    const share = (name = "v2") => subnet.round("--as", addressOf(name), "--bundle", bundle);
    return { ...subnet, bundle, share };
  }
  const statuses = (result) => result.json().scores.map(({ status }) => status);

  test("show names who is awaited, and a bundle may be imported twice", async () => {
    const { bundle, share, ...subnet } = await awaitingV2();
    expect((await subnet.cli("ledger", "show", subnet.out)).stdout).toContain(addressOf("v2"));
    expect((await share("v1")).stdout).toContain("needs nothing from this validator");
    expect((await share("owner")).stderr).toContain("is no validator of this ledger");
    expect((await share()).stdout).toBe(`Wrote 2 scores to ${bundle}.\n`);

    expect(statuses(await subnet.ledger("import", bundle, "--json"))).toEqual([
      "recorded",
      "recorded",
    ]);
    const before = subnet.lines();
    const again = await subnet.ledger("import", bundle, "--json");
    expect([again.code, ...statuses(again)]).toEqual([0, "repeated", "repeated"]);
    expect(subnet.lines()).toEqual(before);
    expect((await subnet.round("--json")).json()).toMatchObject({ round: 1, status: "closed" });
  });

  test("a damaged file or an edited score costs no other", async () => {
    const { bundle, share, ...subnet } = await awaitingV2();
    await share();
    const text = readFileSync(bundle, "utf8");
    writeFileSync(subnet.path("bundles/cut.json"), text.slice(0, 200));
    writeFileSync(bundle, text.replace('"score":0.6', '"score":0.9'));
    expect((await subnet.ledger("import", subnet.path("bundles/cut.json"))).code).toBe(2);

    const result = await subnet.ledger("import", subnet.path("bundles"), "--json");
    expect([result.code, ...statuses(result).sort()]).toEqual([1, "recorded", "refused"]);
    expect(result.json().leftOut).toMatchObject([{ code: "CUT_OFF" }]);
    expect((await subnet.show()).duties).toMatchObject([{ name: "bo" }]);
  });

  test("a validator that lacks one source still delivers the other score", async () => {
    const { bundle, share, ...subnet } = await awaitingV2();
    subnet.configure({ private: "own-private" });
    rmSync(subnet.path("submissions/ada"), { recursive: true });
    const { code, stderr } = await share();
    expect([code, stderr]).toEqual([3, expect.stringContaining("Wrote 1 finished score")]);
    expect(statuses(await subnet.ledger("import", bundle, "--json"))).toEqual(["recorded"]);
  });
});
