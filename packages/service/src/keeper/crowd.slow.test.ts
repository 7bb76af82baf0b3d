import { connectNode } from "@tallyproof/chain";
import { followLedger } from "@tallyproof/validator";
import { expect, onTestFinished, test } from "vitest";
import { standInNode } from "../../../chain/test/stand-in/node.js";
import { key } from "../../../validator/test/toy-subnet.js";
import { filesOf, served } from "../../test/served.js";
import { checkReceipt } from "../index.js";

const named = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, at) => `${prefix} ${at}`);

test("200 uploads at once are each recorded once, or refused clearly", async () => {
  const miners = named("miner", 150);
  const neurons = ["owner", ...miners].map((name) => ({ hotkey: key(name).address }));
  const standIn = await standInNode({ neurons, pace: "clock" });
  onTestFinished(standIn.close);
  // A clock that stands still, so that no request grows stale however slow the machine is.
  let now = Date.now();
  const keeper = await served({
    node: connectNode(standIn.url),
    uploadsPerHour: 1,
    pollSeconds: 60,
    clock: () => now,
  });
  now += 3000;
  const nonce = (at: number) => ({ nonce: `${now}${String(at).padStart(6, "0")}` });

  const uploads = [
    ...miners.map((name) => [name, name]),
    ...miners.slice(0, 20).map((name) => [name, name]),
    ...miners.slice(20, 35).map((name) => [name, `${name} again`]),
    ...named("stranger", 15).map((name) => [name, name]),
  ];
  const requests = await Promise.all(
    uploads.map(async ([name, author], at) => {
      const { path, body } = await keeper.upload(name, filesOf(author));
      return keeper.signed(name, path, body, nonce(at));
    }),
  );
  const answers = await Promise.all(requests.map(keeper.send));
  expect(answers).toHaveLength(200);

  const state = await (await followLedger(keeper.service().url)).read();
  const receipts = answers.flatMap(({ json }) => json.receipt ?? []);
  expect(receipts.flatMap((receipt) => checkReceipt(state, receipt) ?? [])).toEqual([]);
  expect(new Set(receipts.map(({ claim }) => claim.submission))).toEqual(
    new Set(state.submissions.keys()),
  );
  const recorded = [...state.submissions.values()].map(({ name }) => name);
  expect(recorded.sort()).toEqual(miners.sort());

  const refusals = answers.flatMap(({ status, code }) =>
    status === 200 ? [] : `${status} ${code}`,
  );
  expect(refusals.filter((it) => it === "403 NOT_REGISTERED")).toHaveLength(15);
  expect(
    refusals.filter((it) => !/^(403 NOT_REGISTERED|429 BUSY|429 RATE_LIMITED)$/.test(it)),
  ).toEqual([]);
});
