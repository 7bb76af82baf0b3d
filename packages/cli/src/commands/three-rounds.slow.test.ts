// The story of docs/build-a-subnet.md. Every party is a process with a folder and a key of its own,
// and files pass between them only by copying.
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readLog, scoreMessage } from "@tallyproof/ledger";
import { signerFromKeyFile } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { builtCli, startCli } from "../../test/built-cli.js";
import { scratchFolder } from "../../test/run-command.js";
import { addressOf, each, keyFileOf } from "../../test/subnet-kit.js";

const CONFIG = "tallyproof.config.jsonc";
const HEADER = { format: "tallyproof/config", formatVersion: 1 };
// Three score each submission, and the fourth stands in.
const VALIDATORS = ["v1", "v2", "v3", "v4"];
const nameOf = (address: string) => VALIDATORS.find((name) => addressOf(name) === address);

/** The keeper's folder, from `init`, and one for each validator. */
async function parties() {
  const root = scratchFolder();
  const path = (...parts: string[]) => join(root, ...parts);
  const copy = (from: string, to: string) => cpSync(path(from), path(to), { recursive: true });
  let hoursAhead = 0;
  const cli = (party: string, line: string) =>
    builtCli(path(party), [...line.split(" "), "--json"], { hoursAhead });
  async function ok(party: string, line: string) {
    const result = await cli(party, line);
    expect(result.code, `${party}: ${line}\n${result.stdout}${result.stderr}`).toBe(0);
    return result.json();
  }

  const { addresses } = await ok("", "init keeper");
  for (const name of VALIDATORS) {
    const config = JSON.stringify({ ...HEADER, keys: ["hotkey"] });
    writeTree({ hotkey: keyFileOf(name), [CONFIG]: config }, path(name));
  }

  function configure(generatorVersion: number): void {
    const policy = {
      subnet: { name: "my-subnet", netuid: 1 },
      owner: addresses.owner,
      validators: VALIDATORS.map(addressOf),
      params: { size: "small", generatorVersion, compareBehaviour: false, model: null },
      starterKit: ["starter"],
      incentive: { mechanism: "king-of-the-hill", params: { minSize: "small" } },
      // Under these rules a lie counts until the owner voids it, which the story needs.
      roundRules: 1,
    };
    const config = { ...HEADER, policy, keys: ["keys/owner.json"], chain: "practice" };
    writeFileSync(path("keeper", CONFIG), JSON.stringify({ ...config, sandbox: "local" }));
  }

  function publishTo(name: string): void {
    for (const folder of ["public", "submissions"]) copy(`keeper/${folder}`, `${name}/${folder}`);
  }

  const shareLine = (name: string) => `round --as ${addressOf(name)} --out public --sandbox local`;

  /** These validators do their shares at once. Gives the bundles' paths in the keeper's folder. */
  function shares(names: readonly string[]): Promise<string[]> {
    return Promise.all(
      names.map(async (name) => {
        publishTo(name);
        const [bundle] = (await ok(name, shareLine(name))).bundles;
        copy(`${name}/${bundle}`, `keeper/${bundle}`);
        return bundle;
      }),
    );
  }

  /** Kills a validator as soon as it has begun to work. */
  async function dies(name: string): Promise<void> {
    publishTo(name);
    const child = startCli(path(name), shareLine(name).split(" "));
    child.stderr.once("data", () => child.kill("SIGKILL"));
    await once(child, "close");
  }

  /** Each validator computes weights from its own copy, and gets what the keeper recorded. */
  async function expectAgreement(): Promise<void> {
    const { records } = readLog(readFileSync(path("keeper/public/ledger.jsonl")));
    const { type, payload } = records.at(-1);
    expect([type, payload.uids.length > 1]).toEqual(["weights", true]);
    const computed = VALIDATORS.map(async (name) => {
      publishTo(name);
      await ok(name, "weights public --out payload.json");
      return JSON.parse(readFileSync(path(name, "payload.json"), "utf8"));
    });
    expect(await Promise.all(computed)).toEqual(VALIDATORS.map(() => payload));
  }

  const wait = (hours: number) => (hoursAhead += hours);
  return { path, copy, cli, ok, configure, shares, dies, expectAgreement, wait };
}

const awaited = ({ duties }): string[] => [
  ...new Set<string>(duties.map(({ validator }) => nameOf(validator))),
];

/** Gives a bundle's first score full marks, correctly signed. Returns the submission's id. */
async function lie(file: string, liar: string): Promise<string> {
  const bundle = JSON.parse(readFileSync(file, "utf8"));
  const [score] = bundle.scores;
  score.claim.result.score = 1;
  score.signature = await signerFromKeyFile(keyFileOf(liar)).sign(scoreMessage(score.claim));
  writeFileSync(file, JSON.stringify(bundle));
  return score.claim.submission;
}

test(
  "three rounds with a death, an upgrade, a lie and an appeal",
  { timeout: 900_000 },
  async () => {
    const { path, copy, cli, ok, configure, shares, dies, expectAgreement, wait } = await parties();
    const round = () => ok("keeper", "round --out public");
    const importAll = (bundles: string[]) =>
      ok("keeper", `ledger import public ${bundles.join(" ")}`);

    // The first miner's partner enters their joint work under a hotkey of its own.
    configure(1);
    copy("keeper/submissions/1-first-miner", "keeper/submissions/3-partner");
    writeTree({ "partner.json": keyFileOf("partner") }, path("keeper/miner-keys"));
    await ok(
      "keeper",
      "ledger sign submissions/3-partner --key miner-keys/partner.json --name partner",
    );

    // Round 1: a validator dies. The clock is set forward, so nothing races a deadline.
    const [dead, ...living] = awaited(await round());
    await dies(dead);
    await importAll(await shares(living));
    expect(awaited(await round())).toEqual([dead]);
    wait(25);
    const reserves = awaited(await round());
    expect(reserves).not.toContain(dead);
    await importAll(await shares(reserves));
    const first = await round();
    expect(first).toMatchObject({ round: 1, status: "closed" });
    expect(each(first, "reason").partner).toBe("copy");
    expect(first.submissions.flatMap(({ runs }) => runs)).toContainEqual(
      expect.objectContaining({ validator: addressOf(dead), status: "deadline" }),
    );
    await expectAgreement();

    // Round 2: a new generator version, which pays only once the paid are scored under it.
    configure(2);
    const { preview } = await ok("keeper", `weights public --policy ${CONFIG}`);
    expect(preview).toMatchObject({ comparable: false, toRescore: { length: 2 } });
    const upgrade = await ok("keeper", "ledger policy public");
    expect(upgrade.inEffect).toBe(false);
    const opened = await round();
    expect(opened.policyHash).toBe(first.policyHash);
    expect(each(opened, "weight")).toEqual(each(first, "weight"));
    const [liar] = awaited(opened);
    const bundles = await shares(awaited(opened));
    const flattered = await lie(path("keeper", bundles[0]), liar);
    await importAll([...bundles.toReversed(), ...bundles]);
    const second = await round();
    expect(second).toMatchObject({ round: 2, status: "closed", policyHash: upgrade.policyHash });
    expect(second.submissions.find(({ id }) => id === flattered).score).toBeLessThan(1);
    await expectAgreement();

    // Any party's audit names the liar.
    const accusation = await cli(dead, "verify public");
    const { problems } = accusation.json();
    expect(accusation.code).toBe(1);
    expect(problems).toMatchObject([{ code: "WRONG_SCORE", validator: addressOf(liar) }]);

    // Round 3: the owner voids the lie and upholds the partner's appeal.
    await ok("keeper", `ledger void public ${problems[0].index} --reason lie`);
    await ok("keeper", "ledger reinstate public partner --reason co-author");
    await importAll(await shares(awaited(await round())));
    const third = await round();
    expect(third).toMatchObject({ round: 3, status: "closed" });
    expect(each(third, "weight").partner).toBeGreaterThan(0);
    await expectAgreement();

    const partner = addressOf("partner");
    const audit = await ok(liar, `verify public --head ${first.head} --miner ${partner} --round 2`);
    expect(audit).toMatchObject({ verdict: "verified", head: third.head, checked: { rounds: 3 } });
    expect(audit.notes).toMatchObject([{ code: "WRONG_SCORE", validator: addressOf(liar) }]);
    expect(audit.correction).toMatchObject({
      recorded: 0,
      corrected: each(third, "weight").partner,
      awaitingScores: [],
    });
  },
);
