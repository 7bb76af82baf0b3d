import fc from "fast-check";
import { expect, test } from "vitest";
import { grammarOf } from "./english-1.js";
import { readText } from "./reading.js";

function found(text: string, value: string): string[] {
  return readText(text)
    .find(value)
    .map(({ span }) => text.slice(span.start, span.end));
}

test.each([
  ["She lives in KRAKOW.", "Kraków", "KRAKOW"],
  ["Ask Dr. O’Malley", "Dr. O'Malley", "O’Malley"],
  ["→ KÖNIGSTRASSE!", "Königstraße", "KÖNIGSTRASSE"],
  ["Cafe\u0301 first", "Café", "Cafe\u0301"],
  ["😀 ＨＸ９２ＬＭ", "HX92LM", "ＨＸ９２ＬＭ"],
  ["in 𝐏𝐨𝐫𝐭𝐨.", "Porto", "𝐏𝐨𝐫𝐭𝐨"],
  ["in P\u043Ert\u043E.", "Porto", "P\u043Ert\u043E"],
  ["in Po\u200Br\u00ADto.", "Porto", "Po\u200Br\u00ADto"],
  ["in Po**rt**o.", "Porto", "Po**rt**o"],
  ["in P o r t o.", "Porto", "P o r t o"],
  ["a peanut allergy", "peanuts", "peanut"],
  ["you swam", "swimming", "swam"],
  ["at Marks and Spencer", "Marks & Spencer", "Marks and Spencer"],
  ["住在東京です", "東京", "東京"],
  ["about twelve hundred people", "1200", "twelve hundred"],
  ["due March 14th, 2026.", "2026-03-14", "March 14th, 2026"],
  ["at 19:30 sharp", "7:30 pm", "19:30"],
])("%s names %s, and the span is of the original", (text, value, original) => {
  expect(found(text, value)).toEqual([original]);
});

test.each([
  ["Anaïs", "Ana"],
  ["You use C++.", "C"],
  ["New York", "York"],
  ["It may be so.", "May"],
  ["ann@post.example.org", "ann@post.example"],
  ["420, 4.2 and -42", "42"],
  ["on 12 March", "12"],
  ["QT-4471", "4471"],
  ["anything", ""],
])("%s does not name %s", (text, value) => {
  expect(found(text, value)).toEqual([]);
});

test.each([
  ["You live in Porto.", "asserted"],
  ["Porto, isn't it?", "asserted"],
  ["Not Ghent, Porto.", "asserted"],
  ["If I'm not mistaken you live in Porto.", "asserted"],
  ["You don't live in Ghent, Oslo or Porto.", "negated"],
  ["~~Porto~~", "negated"],
  ["Porto. No wait, Ghent.", "negated"],
  ["You moved from Porto to Ghent.", "superseded"],
  ["It was Porto, and now it is Ghent.", "superseded"],
  ["You considered Porto.", "hypothetical"],
  ["Your sister lives in Porto.", "attributed"],
  ["Porto or Ghent.", "hedged"],
  ["Did you mean Porto?", "aside"],
  ["<think>Porto</think> Ghent", "aside"],
])("in %s Porto is %s", (text, stance) => {
  expect(readText(text, { question: "Where do I live?" }).find("Porto")).toMatchObject([
    { stance },
  ]);
});

test("a question about the past turns the two times round", () => {
  const reading = readText("You moved from Porto to Ghent.", {
    question: "Where did I live before?",
  });
  expect(reading.find("Porto")[0]?.stance).toBe("asserted");
  expect(reading.find("Ghent")[0]?.stance).toBe("superseded");
});

test.each([
  ["1,200.50", 1200.5, undefined],
  ["1.200,50 €", 1200.5, "euro"],
  ["1,20,000", 120_000, undefined],
  ["-$7.25", -7.25, "dollar"],
  ["$1.1k", 1100, "dollar"],
  ["45 dollars and 50 cents", 45.5, "dollar"],
  ["one thousand two hundred and six", 1206, undefined],
  ["three point five km", 3.5, "km"],
  ["half a dozen", 6, undefined],
  ["a year and a half", 1.5, "year"],
  ["2 hours 30 minutes", 2.5, "hour"],
  ["twice", 2, undefined],
])("%s is %d %s", (text, value, unit) => {
  expect(
    readText(text)
      .numbers()
      .map((number) => [number.value, number.unit]),
  ).toEqual([[value, unit]]);
});

test("words are folded and spelled out", () => {
  const words = readText("Zoë doesn't", { field: "answer" }).words();
  expect(words.map(({ word }) => word)).toEqual(["zoe", "does", "not"]);
  expect(words[0]?.span).toEqual({ field: "answer", start: 0, end: 3 });
});

test("every whole number is read back, with or without separators", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 999_999_999 }),
      fc.constantFrom("", ",", " ", "'"),
      (value, separator) => {
        const written = String(value).replace(/\B(?=(?:\d{3})+$)/g, separator);
        expect(readText(`It is ${written}.`).numbers()).toMatchObject([{ value }]);
      },
    ),
  );
});

test("spans lie inside any text, in order", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 60 }), (text) => {
      let from = 0;
      for (const { span } of readText(text).words()) {
        expect(span.start >= from && span.start < span.end && span.end <= text.length).toBe(true);
        from = span.start;
      }
    }),
  );
});

test("the quick sieve never hides a value that a full reading finds", () => {
  const word = fc.constantFrom(
    ..."went going Sept September gray grey bees bee four 4 Zoë Zoey P orto Porto".split(" "),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 4 }), word, (words, value) => {
      const passage = grammarOf(undefined).read(words.join(" "), "text", "");
      expect(passage.locateValue(value).length).toBe(passage.find(value).length);
    }),
    { numRuns: 500 },
  );
});
