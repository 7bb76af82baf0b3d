import { type Dataset, hashJson } from "@tallyproof/core";
import { describe, expect, test } from "vitest";
import {
  type CustomTool,
  type Family,
  generateDataset,
  type MemoryFamily,
  mockToolResult,
  type ToolFamily,
} from "./index.js";

const anyKey = { kind: "value", expected: "x" };
const quota = { small: 2, medium: 2, full: 2 };

const boatName: MemoryFamily = {
  kind: "memory",
  name: "boat-name",
  version: 3,
  quota,
  generate(scene) {
    const slots = { who: scene.fresh(scene.cast).name, boat: scene.coin() };
    const pairId = scene.tell(scene.say("<who> named the boat <boat>", slots), { topic: "Boats" });
    return {
      question: scene.say(["what is <who>'s boat called?", "name <who>'s boat"], slots),
      key: { kind: "value", expected: slots.boat },
      evidence: [pairId],
    };
  },
};

const bookTable: CustomTool = {
  name: "book_table",
  version: 1,
  description: "Book a table.",
  parameters: { type: "object", properties: { place: { type: "string" } } },
};

const booking: ToolFamily = {
  kind: "tool",
  name: "booking",
  version: 1,
  quota,
  generate(scene) {
    const place = scene.coin();
    return {
      prompt: `book a table at ${place}`,
      expectedCalls: [{ name: "book_table", requiredArgs: { place: [place] } }],
      fixtures: [{ tool: "book_table", needs: place, result: "Booked." }],
    };
  },
};

const generate = (families: readonly unknown[], tools: readonly unknown[] = []): Dataset =>
  generateDataset({
    seed: "42",
    size: "small",
    families: families as Family[],
    tools: tools as CustomTool[],
  });

const contentOf = ({ haystack, toolCases, memoryCases }: Dataset): { id: string }[] => [
  ...haystack.flatMap(({ pairs, subjects }) => [...pairs, ...subjects]),
  ...toolCases,
  ...memoryCases,
];

test("added families and tools are recorded by versioned id", () => {
  expect(generate([]).extensions).toBeUndefined();
  expect(generate([booking, boatName], [bookTable]).extensions).toEqual([
    "family:boat-name@3",
    "family:booking@1",
    "tool:book_table@1",
  ]);
});

test("an added family gets its quota, its version's wording and known values", () => {
  const cases = generate([boatName]).memoryCases.filter(({ family }) => family === "boat-name");
  expect(cases).toHaveLength(2);
  for (const { question, key } of cases) {
    expect(question).toMatch(/^Name \w+'s boat\.$/);
    expect(key.knownValues).toHaveLength(8);
  }
});

test("an added tool is in the catalogue, and serves its fixture", () => {
  const dataset = generate([booking], [bookTable]);
  const { version, ...definition } = bookTable;
  expect(dataset.tools.at(-1)).toEqual(definition);
  const { id = "", prompt = "" } = dataset.toolCases.find((c) => c.family === "booking") ?? {};
  const call = { name: "book_table", args: { place: prompt } };
  expect(mockToolResult(dataset, id, call)).toEqual({ result: "Booked." });
});

test.each([
  ["the built-in ones", [], [boatName, booking]],
  ["another added family", [booking], [boatName, booking]],
])("adding a family shifts nothing of %s", (_, few, more) => {
  const before = generate(few, [bookTable]);
  const after = generate(more, [bookTable]);
  expect(contentOf(after)).toEqual(expect.arrayContaining(contentOf(before)));
  const kept = new Set(before.memoryCases.map(({ id }) => id));
  expect(after.memoryCases.filter(({ id }) => kept.has(id))).toEqual(before.memoryCases);
});

test("fresh items depend on no other family, and run out with a message", () => {
  // The built-in families draw these too, in some seeds.
  const items = ["locker tag", "booking reference"];
  const drawing = (scenes: number): MemoryFamily => ({
    ...boatName,
    quota: { ...quota, full: scenes },
    generate: (scene) => ({ question: scene.fresh(items), key: anyKey, evidence: [] }),
  });
  for (const seed of ["1", "2", "3"]) {
    const { memoryCases } = generateDataset({ seed, families: [drawing(2)] });
    const drawn = memoryCases.filter(({ family }) => family === "boat-name");
    expect(drawn.map(({ question }) => question).sort()).toEqual([
      "Booking reference.",
      "Locker tag.",
    ]);
  }
  expect(() => generateDataset({ seed: "1", families: [drawing(3)] })).toThrow("All 2 items");
});

test("the order in which they are passed changes nothing", () => {
  const other = { ...bookTable, name: "another" };
  expect(hashJson(generate([boatName, booking], [bookTable, other]))).toBe(
    hashJson(generate([booking, boatName], [other, bookTable])),
  );
});

describe("refuses", () => {
  const draft = { question: "Why?", key: anyKey, evidence: [] };
  const writing = (generate: (scene: never) => unknown) => ({ ...boatName, generate });

  test.each([
    [null, "The family at 0 needs a name in kebab-case"],
    [{ ...boatName, name: "canary" }, 'The family "canary" has a name that is taken'],
    [{ ...boatName, name: "memory-write-read" }, "has a name that is taken"],
    [{ ...boatName, kind: "chat" }, 'needs a kind: "memory" or "tool"'],
    [{ ...boatName, version: "1" }, "needs a version"],
    [{ ...boatName, quota: { full: 1 } }, "needs a quota for small, medium and full"],
    [{ ...boatName, quota: { ...quota, full: 1e9 } }, "from 0 to 1000"],
    [{ ...boatName, generate: undefined }, "needs a generate(scene) function"],
    [booking, 'It expects a call of "book_table". Add that to the tools.'],
    [writing(() => undefined), 'The family "boat-name" failed. generate() gave no case'],
    [writing(() => ({ ...draft, question: 7 })), "generate() gave no case"],
    [{ ...booking, generate: () => ({ prompt: "Hi" }) }, "generate() gave no case"],
    [writing(() => ({ ...draft, key: { kind: "value" } })), "key.expected is missing"],
    [writing(() => ({ ...draft, evidence: ["p1"] })), 'The evidence "p1" is not in'],
    [writing(() => ({ ...draft, readsBack: true })), "A case reads back nothing"],
  ])("a faulty family (%#)", (family, message) => {
    expect(() => generate([family])).toThrow(message);
  });

  test("evidence that only the other user has", () => {
    const family: MemoryFamily = {
      ...boatName,
      generate: (scene) => ({ ...draft, evidence: [scene.tell("x", { secondUser: true })] }),
    };
    expect(() => generate([family])).toThrow("is not in the asking user's memory");
  });

  test("one family twice", () => {
    expect(() => generate([boatName, boatName])).toThrow("has a name that is taken");
  });

  test.each([
    [{ ...bookTable, name: "search_web" }, "has a name that is taken"],
    [{ ...bookTable, name: "book table" }, "needs a name of letters"],
    [{ ...bookTable, description: "" }, "needs a description"],
    [{ ...bookTable, parameters: [] }, "needs parameters: a JSON Schema"],
  ])("a faulty tool (%#)", (tool, message) => {
    expect(() => generate([], [tool])).toThrow(message);
  });
});
