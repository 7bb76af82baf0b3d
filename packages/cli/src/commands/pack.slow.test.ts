import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { packFormat, packHash, publicPack } from "@tallyproof/dataset-generator";
import { expect, onTestFinished, test } from "vitest";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { generateCommand } from "./generate.js";
import { packCommand } from "./pack.js";

const pack = (...args: string[]) => runCommand(packCommand, ["pack", ...args]);

/** A model that recites the public pack, and is down for its third request. */
async function recitingModel() {
  const parts: string[] = [];
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    const asked = messages[1]?.content ?? "";
    const [, part = "", number] = /now: (\w+) ?(\d*)/.exec(asked) ?? [];
    const whole = publicPack();
    const families = Object.entries(whole.requests).filter(([name]) =>
      asked.includes(`\n- ${name} (`),
    );
    const value =
      { subject: whole.subjects[Number(number) - 1], requests: Object.fromEntries(families) }[
        part
      ] ?? whole[part];
    response.statusCode = parts.push(part) === 3 ? 503 : 200;
    response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(value) } }] }));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { parts, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` };
}

test("write resumes after a failure, and generate uses the pack that it wrote", async () => {
  const { parts, url } = await recitingModel();
  const out = join(scratchFolder(), "season.json");
  const write = () =>
    pack(
      "write",
      "--out",
      out,
      "--name",
      "s1",
      "--upstream",
      url,
      "--model",
      "m",
      "--subjects",
      "4",
    );

  expect((await write()).stderr).toContain("answered 503");
  expect(statSync(`${out}.draft`).mode & 0o077).toBe(0);
  expect((await write()).stdout).toMatch(
    /most of its phrases are in practice.*No problem in 10 full runs/s,
  );
  expect(parts.slice(0, 4)).toEqual(["people", "time", "records", "records"]);
  expect([existsSync(`${out}.draft`), statSync(out).mode & 0o077]).toEqual([false, 0]);
  expect((await write()).stderr).toContain("exists");

  const flags = ["--seed", "1", "--pack", out, "--only", "multi-hop,canary", "--quota", "canary=1"];
  const dataset = (await runCommand(generateCommand, ["generate", ...flags])).json();
  expect(dataset.pack.hash).toBe(packHash(packFormat.parse(readFileSync(out))));
  expect([dataset.toolCases.length, dataset.memoryCases.length]).toEqual([0, 11]);
});

test("check exits 1 for a pack that gives a value away", async () => {
  const leaky = publicPack();
  leaky.subjects[0].attributes[0].questions.push("Does <who> drive a Volvo?");
  const file = join(scratchFolder(), "leaky.json");
  writeFileSync(file, JSON.stringify(leaky));
  const { code, stdout } = await pack("check", file, "--seeds", "1");
  expect([code, stdout]).toEqual([1, expect.stringContaining('gives away the value "Volvo"')]);
});
