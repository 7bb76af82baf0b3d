import { datasetFormat, hashJson, TallyproofError } from "@tallyproof/core";
import { expect, test } from "vitest";
import * as api from "../index.js";

const { generateDataset, packHash, publicPack, regenerateDataset } = api;
const full = generateDataset({ seed: "1", generatorVersion: 3 });
const other = { ...publicPack(), name: "other" };

const dim = { name: "dim_lamp", version: 1, description: "Dim a lamp.", parameters: {} };
const lamps: api.ToolFamily = {
  kind: "tool",
  name: "lamps",
  version: 1,
  quota: { small: 1, medium: 1, full: 2 },
  generate: () => ({ prompt: "dim it", expectedCalls: [{ name: "dim_lamp", requiredArgs: {} }] }),
};
const added = { seed: "1", families: [lamps], tools: [dim] };

test("a seed gives the same runs as ever", () => {
  const sizes = ["small", "medium", "full"] as const;
  const hashes = sizes.map((size) =>
    hashJson(generateDataset({ seed: "1", size, generatorVersion: 3 })),
  );
  expect(hashJson(hashes)).toMatchInlineSnapshot(
    `"b1f5486b16c6247aa88836b2de4ed76645804afd005ef36b633f33581d85e73b"`,
  );
});

test("a dataset survives its file, and names its pack", () => {
  expect(datasetFormat.parse(JSON.stringify(full))).toEqual(full);
  expect(full.pack).toEqual({ name: "practice", hash: packHash() });
});

test("another pack shares not even an id, so a known seed tells nothing", () => {
  const text = JSON.stringify(generateDataset({ seed: "1", pack: other }));
  expect(full.memoryCases.filter(({ id }) => text.includes(id))).toEqual([]);
});

test("every wave has tool and memory cases, and none comes before its evidence", () => {
  const cases = [...full.toolCases, ...full.memoryCases];
  const known = new Map([
    ...full.haystack.flatMap(({ pairs, wave }) => pairs.map(({ id }) => [id, wave] as const)),
    ...full.memoryCases.map(({ id, wave }) => [id, wave + 1] as const),
  ]);
  for (const half of [full.toolCases, full.memoryCases]) {
    expect([...new Set(half.map(({ wave }) => wave))]).toEqual([1, 2, 3, 4]);
  }
  expect(
    cases.filter(({ wave = 0, evidence = [] }) => evidence.some((id) => !(known.get(id) <= wave))),
  ).toEqual([]);
});

test("a session is never interrupted, and keeps to one subject", () => {
  for (const { pairs, links } of full.haystack) {
    const turns = pairs.map(({ sessionId }, place) => `${sessionId} ${links[place]?.subjectId}`);
    const runs = turns.filter((turn, place) => turn !== turns[place - 1]);
    expect(runs.length).toBe(new Set(pairs.map(({ sessionId }) => sessionId)).size);
  }
});

test("an id keeps its case at the start of a request", () => {
  const pack = publicPack();
  const requests = {
    ...pack.requests,
    "memory-delete": { requests: ["<id> goes. <OtherId> stays.", "<Id>, not <otherId>."] },
  };
  const selection = { families: ["memory-delete"], quotas: { "memory-delete": 20 } };
  for (const { prompt, evidence = [] } of generateDataset({
    seed: "1",
    pack: { ...pack, requests },
    selection,
  }).toolCases) {
    expect(evidence.filter((id) => prompt.includes(id))).toHaveLength(2);
  }
});

test("a selection can leave only one's own families and tools", () => {
  const own = generateDataset({
    ...added,
    selection: { families: "own", tools: "own", quotas: { lamps: 7 } },
  });
  expect(own).toMatchObject({ haystack: [], memoryCases: [], tools: [{ name: "dim_lamp" }] });
  expect(own.toolCases.map(({ family }) => family)).toEqual(Array(7).fill("lamps"));
});

test("the order of a selection's names makes no difference", () => {
  const of = (...families: string[]) => generateDataset({ seed: "1", selection: { families } });
  expect(of("multi-hop", "canary")).toEqual(of("canary", "multi-hop", "canary"));
  expect(new Set(of("multi-hop").memoryCases.map(({ family }) => family))).toEqual(
    new Set(["multi-hop"]),
  );
});

test.each([
  [{ families: ["multihop"] }, 'There is no family "multihop"'],
  [{ quotas: { canary: -1 } }, "quotas.canary is wrong"],
  [{ quotas: { canary: 500 } }, "too little for these quotas"],
  [{ families: ["canary"], quotas: { lamps: 1 } }, "has a quota but is left out"],
  [{ tools: "own" }, 'needs the tool "search_web"'],
  [{ families: [] }, "with no case"],
  [{ family: ["canary"] }, "family"],
])("refuses the selection %j", (selection, message) => {
  expect(() => generateDataset({ ...added, selection: selection as api.CaseSelection })).toThrow(
    message,
  );
});

test("a dataset is made again only with all that it names", () => {
  const made = generateDataset({
    ...added,
    size: "small",
    pack: other,
    selection: { quotas: { canary: 0 } },
  });
  expect(regenerateDataset(made, { ...added, packs: [publicPack(), other] })).toEqual(made);
  expect(regenerateDataset(made, added)).toBeUndefined();
  expect(regenerateDataset(made, { packs: [other] })).toBeUndefined();
  expect(regenerateDataset(full, added)).toEqual(full);
});

test("null is absent", () => {
  const nulls = {
    size: null,
    generatorVersion: null,
    pack: null,
    selection: null,
    families: null,
    tools: null,
  };
  expect(generateDataset({ seed: "1", ...nulls } as never)).toEqual(generateDataset({ seed: "1" }));
});

test("junk gets only typed errors", async () => {
  const junk = [undefined, null, 7, 7n, "Full", true, [], [null], {}, () => 1];
  const small = generateDataset({ seed: "1", size: "small" });
  const [{ id }] = small.toolCases as never as [{ id: string }];
  const sound: [(...args: never[]) => unknown, ...unknown[]][] = [
    [
      generateDataset,
      {
        seed: "1",
        size: "small",
        generatorVersion: 3,
        pack: null,
        selection: {},
        families: [],
        tools: [],
      },
    ],
    [
      regenerateDataset,
      { seed: "1", size: "small", generatorVersion: 2, pack: null, extensions: [] },
      { packs: [], families: [], tools: [] },
    ],
    [api.mockToolResult, small, id, { name: "search_web", args: {} }, []],
    [api.blockSeed, { blockHash: "ab".repeat(32), agentId: "a", validatorHotkey: "v" }],
    [api.commonSeed, { agentIds: ["a"], version: 1, index: 0 }],
    [packHash, undefined],
    [
      api.writePack,
      {
        name: "n",
        ask: async () => "",
        subjects: 4,
        brief: "",
        attempts: 1,
        draft: {},
        onPart() {},
      },
    ],
  ];
  const untyped: string[] = [];
  for (const [run, ...args] of sound) {
    for (const [place, arg] of args.entries()) {
      const fields = arg === small || typeof arg !== "object" ? [] : Object.keys(arg as object);
      const variants = junk.flatMap((bad) => [
        bad,
        ...fields.map((field) => ({ ...(arg as object), [field]: bad })),
      ]);
      for (const variant of variants) {
        try {
          await run(...(args.with(place, variant) as never[]));
        } catch (error) {
          if (!(error instanceof TallyproofError)) untyped.push(`${run.name}: ${String(error)}`);
        }
      }
    }
  }
  expect(untyped).toEqual([]);
});
