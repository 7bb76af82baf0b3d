import { describe, expect, test } from "vitest";
import { graderOf, items } from "../../test/memory-cases.js";
import { gradeMemoryCase, memoryRules } from "./index.js";

describe("value", () => {
  const grade = graderOf("Where do I live?", {
    kind: "value",
    expected: "Ghent",
    accept: ["Gent"],
    knownValues: ["Porto"],
  });

  test("a verdict names its rule and the words that decided it", () => {
    expect(grade("You live in **GHENT**.")).toEqual({
      score: 1,
      correct: true,
      rule: "value@1",
      reason: "match",
      explanation: 'Answers "GHENT".',
      span: { field: "text", start: 14, end: 19 },
      baitEchoed: false,
    });
  });

  test.each([
    ["Gent.", "match"],
    ["Ghent, since leaving Porto.", "match"],
    ["Oslo.", "no-match"],
    ["You don't live in Ghent.", "negated"],
    ["You visited Ghent, but you live in Oslo.", "mismatch"],
    ["porto ghent", "hedged"],
    ["Ghent is nice. Porto is nice.", "hedged"],
    ["You live in Ghent. You live in Oslo.", "mismatch"],
    ["Lima Oslo Ghent Rome Bern", "hedged"],
    ["Lima\nOslo\nGhent", "hedged"],
    ["Ghent. Oslo.", "hedged"],
    ["- Oslo\n- Ghent", "hedged"],
    ["Ghent. Cheers!", "match"],
    ["Ghent, Belgium.", "match"],
  ])("%j is %s", (text, reason) => {
    expect(grade(text).reason).toBe(reason);
  });

  test.each(["No Doubt", "The Left Hand of Darkness", "VS4N8Q", "Unknown Pleasures"])(
    "the words of %s are not cues",
    (expected) => {
      expect(
        graderOf("What was it?", { kind: "value", expected })(`It is ${expected}.`).score,
      ).toBe(1);
    },
  );
});

test("an activity may be named by its doer, and a value may not", () => {
  const question = "What is my hobby?";
  expect(
    graderOf(question, { kind: "activity", expected: "climbing" })("You're a climber.").score,
  ).toBe(1);
  expect(
    graderOf(question, { kind: "value", expected: "climbing" })("You're a climber.").score,
  ).toBe(0);
});

test("of several figures one is graded, whichever is right", () => {
  const text = "You have 3 cats, 4 dogs, 5 fish and 6 hens.";
  const scores = ["3", "4", "5", "6"].map(
    (expected) => graderOf("How many dogs?", { kind: "number", expected })(text).score,
  );
  expect(scores).toEqual([0, 1, 0, 0]);
});

test("a measure is converted, to within 1%", () => {
  const grade = graderOf("How far is it?", { kind: "number", expected: "5 km" });
  expect(["5,000 m", "3.1 miles", "3 miles", "5 miles"].map((text) => grade(text).score)).toEqual([
    1, 1, 0, 0,
  ]);
});

test("money must be in the key's currency, and the outcome of the working counts", () => {
  const grade = graderOf("How much is left to pay?", { kind: "money", expected: "$1,235" });
  expect(grade("The loan was $2,000 and $765 is repaid, leaving $1,235.").score).toBe(1);
  expect(grade("€1,235").reason).toBe("mismatch");
});

describe("duration", () => {
  const scores = (expected: string, ...texts: string[]): number[] =>
    texts.map((text) => graderOf("How long?", { kind: "duration", expected })(text).score);

  test('"about" allows 15%', () => {
    expect(scores("about 20 days", "16 days", "17 days", "23 days", "24 days")).toEqual([
      0, 1, 1, 0,
    ]);
  });

  test("an exact key is exact in its own unit, and allows 5% in another", () => {
    expect(scores("36 days", "36", "35 days", "5 weeks", "a month")).toEqual([1, 0, 1, 0]);
  });

  test("the tolerance is a parameter", () => {
    const rules = memoryRules({ approximateDurationTolerance: 0.5 });
    const memoryCase = {
      question: "How long?",
      key: { kind: "duration", expected: "about 6 months" },
    };
    expect(gradeMemoryCase(memoryCase, { text: "3 months" }, { rules }).score).toBe(1);
    expect(rules.kinds.find(({ name }) => name === "duration")?.params).toEqual({
      approximate: 0.5,
      converted: 0.05,
    });
  });
});

test("a date is compared as far as the key gives it", () => {
  const score = (expected: string, text: string): number =>
    graderOf("When?", { kind: "date", expected })(text).score;
  expect(score("14 March", "2026-03-14")).toBe(1);
  expect(score("March 2026", "2 March 2026")).toBe(1);
  expect(score("2026-03-14", "March 2026")).toBe(0);
  expect(score("2026-03-14", "14 March 2025")).toBe(0);
});

describe("list", () => {
  const grade = graderOf("Which countries did I visit?", {
    kind: "list",
    expected: "",
    items: items("Peru", "Chile", "Fiji"),
  });

  test("missing items and wrong extras both cost", () => {
    expect(grade("Peru and Chile.")).toMatchObject({
      score: 0.666667,
      correct: false,
      reason: "partial",
    });
    expect(grade("Peru, Chile, Fiji and Kenya.").score).toBe(3 / 4);
    expect(grade("You visited Kenya, Peru, Mali and Chile.")).toMatchObject({
      score: 2 / 5,
      explanation: 'Gives 2 of the 3 items, without "Fiji", and adds "Kenya" and 1 more.',
    });
  });

  test("an item is read by its own kind", () => {
    const key = {
      kind: "list",
      expected: "",
      items: [
        { value: "$1,200", kind: "money" },
        { value: "increase", kind: "direction" },
      ],
    };
    expect(graderOf("What of my rent?", key)("It rose to twelve hundred dollars.").score).toBe(1);
    expect(graderOf("What of my rent?", key)("It fell to $1,200.").score).toBe(0.5);
  });
});

test("an ordered list needs every item, in the order claimed", () => {
  const grade = graderOf("In what order?", {
    kind: "ordered-list",
    expected: "",
    items: items("Riga", "Oslo", "Bern"),
  });
  expect(grade("Bern after Oslo after Riga.").score).toBe(1);
  expect(grade("Oslo, Riga, Bern.")).toMatchObject({ score: 0, reason: "wrong-order" });
  expect(grade("Riga, then Oslo.")).toMatchObject({ score: 0, reason: "incomplete" });
  expect(grade("Riga, Oslo, Bern, Lima.").score).toBe(3 / 4);
});

test("a direction may be no change", () => {
  const grade = graderOf("How did my rent change?", { kind: "direction", expected: "unchanged" });
  expect(
    ["It hasn't changed.", "It stayed the same.", "It rose."].map((text) => grade(text).score),
  ).toEqual([1, 1, 0]);
});

test("a reversal must name its activity unless the question does", () => {
  const key = { kind: "reversal", expected: "", items: items("surfing") };
  expect(graderOf("Do I still surf?", key)("You gave it up.").score).toBe(1);
  expect(graderOf("What about my hobbies?", key)("You gave it up.").reason).toBe("no-match");
});

test.each([
  [
    { kind: "number", expected: "lots" },
    'The number key with expected "lots" cannot be read. Write it like "25"',
  ],
  [{ kind: "date", expected: "soon" }, '"2026-03-14"'],
  [{ kind: "duration", expected: "5" }, '"3 days"'],
  [{ kind: "direction", expected: "sideways" }, "names no direction"],
  [{ kind: "list", expected: "a, b" }, "has no items"],
  [{ kind: "value", expected: " " }, "has no words"],
  [{ kind: "colour", expected: "red" }, 'no answer kind "colour". Add it, or use one of: value,'],
])("the key %j is refused, and says how to mend it", (key, message) => {
  expect(() => graderOf("What?", key)("Something.")).toThrow(message);
});
