import { expect, test } from "vitest";
import {
  callTool,
  failures,
  FINE,
  PAIR_ID,
  scriptedHarness,
  tinyDataset,
} from "../test/harness-kit.js";
import { json, post } from "../../gateway/test/serve.js";
import { runHarness } from "./index.js";

const dataset = tinyDataset(1);

test("serves results under aliases, and records calls under the dataset's ids", async () => {
  const replies: unknown[] = [];
  const { url, seeds } = await scriptedHarness({
    async run(run) {
      const args = { id: seeds[0]?.pairs[0]?.pair_id };
      for (const name of run.user_input === "ask t0" ? ["search_web", "search_web"] : []) {
        replies.push(await (await callTool(run, name, args)).json());
      }
      return FINE;
    },
  });
  const { cases } = await runHarness({ url, dataset });

  const found = `found ${seeds[0]?.pairs[0]?.pair_id}`;
  expect(replies).toEqual([{ result: "", error: "Busy." }, { result: found }]);
  expect(cases[0]?.observedCalls).toEqual(
    Array(2).fill({ name: "search_web", args: { id: PAIR_ID } }),
  );
});

test("refuses, and does not record, what is not a call of an open case", async () => {
  const statuses: number[] = [];
  const { url, runs } = await scriptedHarness({
    async run(run) {
      if (run.user_input !== "ask m1") return FINE;
      const [ended = run] = runs;
      const responses = [
        await callTool(ended, "search_web"),
        await callTool({ ...run, case_id: ended.case_id }, "search_web"),
        await fetch(run.tool_endpoint),
        await post(run.tool_endpoint, "{"),
        await post(run.tool_endpoint, `{"case_id":"${run.case_id}","name":"a","args":1e999}`),
        await callTool(run, "search_web", "x".repeat(70_000)),
      ];
      statuses.push(...responses.map(({ status }) => status));
      return FINE;
    },
  });
  const { cases } = await runHarness({ url, dataset });
  expect(statuses).toEqual([404, 404, 405, 400, 400, 413]);
  expect(cases.flatMap(({ observedCalls }) => observedCalls)).toEqual([]);
});

test("forcing a retry does not wipe the calls already made", async () => {
  let tries = 0;
  const { url } = await scriptedHarness({
    async run(run, response) {
      await callTool(run, "search_web");
      return tries++ === 0 ? json(response, 500, {}) : FINE;
    },
  });
  expect((await runHarness({ url, dataset })).cases[0]?.observedCalls).toHaveLength(2);
});

test.each([
  [257, "", 256],
  [18, "x".repeat(60_000), 17],
])("%i calls are too many for one case, which fails", async (count, args, recorded) => {
  const { url } = await scriptedHarness({
    async run(run) {
      for (let made = 0; run.user_input === "ask t0" && made < count; made++) {
        await callTool(run, "search_web", args);
      }
      return FINE;
    },
  });
  const transcript = await runHarness({ url, dataset });
  expect(failures(transcript)).toEqual({ t0: "tool-call-limit" });
  expect(transcript.cases[0]?.observedCalls).toHaveLength(recorded);
});
