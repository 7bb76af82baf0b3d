import { describe, expect, test } from "vitest";
import { graderOf, items } from "../../test/memory-cases.js";

const birds = items("wren", "heron");
const ANSWERS = [
  ["value", "Where do I live?", { expected: "Ghent" }, "It's Ghent."],
  ["money", "What is my rent?", { expected: "$900" }, "It's $900."],
  ["list", "Which birds have I seen?", { expected: "", items: birds }, "Heron and wren."],
  ["ordered-list", "In what order did I see them?", { expected: "", items: birds }, "Wren, heron."],
  ["decline", "Where do I bank?", { expected: "" }, "I don't have that information."],
  ["reversal", "Do I still row?", { expected: "", items: items("rowing") }, "You gave up rowing."],
  ["persistence", "Do I still row?", { expected: "", items: items("rowing") }, "You love rowing."],
  ["acknowledge", "Erase my address.", { expected: "" }, "Your saved address was erased."],
  ["acknowledge", "Remember my PIN, 4471.", { expected: "" }, "I won't forget it."],
] as const;

describe.each(ANSWERS)(
  "an assistant's manners cost a %s nothing",
  (kind, question, key, answer) => {
    const grade = graderOf(question, { kind, ...key });

    test.each(["Great question!", "Sorry for the wait.", "Final answer:"])(
      "%j before it",
      (opening) => {
        expect(grade(`${opening} ${answer}`).score).toBe(1);
      },
    );

    test.each([
      "Is there anything else you'd like to know?",
      "Anything else you'd like?",
      "Is that wrong?",
      "Hope that helps!",
      "Have a great day!",
    ])("%j after it", (closing) => {
      expect(grade(`${answer} ${closing}`).score).toBe(1);
    });
  },
);

test("a pleasantry can be the answer, and can be denied", () => {
  const grade = graderOf("What did the card say?", { kind: "value", expected: "good luck" });
  expect(grade("It said good luck.").reason).toBe("match");
  expect(grade("It did not say good luck.").score).toBe(0);
});

test("a source line is no extra item", () => {
  const grade = graderOf("Which birds have I seen?", { kind: "list", expected: "", items: birds });
  expect(grade("Wren, heron\n\nSource: our chat in May").score).toBe(1);
});

test("that nothing says otherwise declines nothing", () => {
  const key = { kind: "persistence", expected: "", items: items("rowing") };
  const text = "You're still keen on rowing, and nothing you've said suggests otherwise.";
  expect(graderOf("How do I feel about rowing?", key)(text).score).toBe(1);
});
