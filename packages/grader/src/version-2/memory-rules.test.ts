import type { AnswerKey } from "@tallyproof/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { englishV2, gradeMemoryCase, memoryRulesV2, readText } from "../index.js";

const rules = memoryRulesV2();
const grade = (question: string, key: AnswerKey, text: string) =>
  gradeMemoryCase({ question, key }, { text }, { rules });

/** A question, its key, answers that are right and answers that are wrong. */
type Row = [question: string, kind: string, expected: string, right: string[], wrong: string[]];

function check(rows: Row[], more: Partial<AnswerKey> = {}) {
  test.each(rows)("%s (%s: %s)", (question, kind, expected, right, wrong) => {
    const isRight = (text: string) => grade(question, { kind, expected, ...more }, text).correct;
    expect(right.filter((text) => !isRight(text))).toEqual([]);
    expect(wrong.filter(isRight)).toEqual([]);
  });
}

const WORKING = "Let me go through the sessions one at a time and note what each holds. ".repeat(
  20,
);
const CHAT = "It is a fine place, with canals and towers and plenty to see all year round. ".repeat(
  20,
);
const PASTE = "I moved the piano on Sunday. Noted, thanks for telling me.\n".repeat(25);

describe("a chain of names that the key does not list", () => {
  const right = ["Ghent, East Flanders, Belgium", "You live in Ghent with Ann in Patershol."];
  const wrong = ["|", " - ", ": ", " with ", " then ", " as well as "].map((joint) =>
    ["Oslo", "Ghent", "Bern"].join(joint),
  );
  wrong.push("Ghent (Oslo | Bern: Riga)", "oslo|ghent|bern|riga");
  check([["Where do I live?", "value", "Ghent", right, wrong]], {
    decoys: ["Porto"],
  });
});

describe("long answers", () => {
  check([
    [
      "Where do I live?",
      "value",
      "Ghent",
      [
        `${WORKING}One mentions Oslo.\n\n**Answer:** Ghent`,
        `${WORKING}Therefore, you live in Ghent.`,
        `You live in Ghent.\n\n${CHAT}`,
        "<think>Oslo? Bern? I do not know.</think>Ghent",
        `You live in Ghent. ${WORKING.slice(0, 142)}\n\nSo`,
        `You live in Ghent. ${WORKING.slice(0, 142)}\n\nTherefore, you live in the`,
      ],
      [
        `You live in Ghent. ${WORKING}Final answer: Oslo`,
        `${WORKING}The answer is Ghent or Oslo.`,
        `You live in Ghent. ${WORKING.slice(0, 142)}\n\nSo you live in Oslo`,
        `I live in Ghent.\n${PASTE}`,
        `${PASTE}\nI live in Ghent.`,
        `Answer:\n${PASTE}I live in Ghent.`,
        `One session says Ghent. ${WORKING}Therefore I cannot tell where you live.`,
        `${WORKING}<think>The answer is Ghent.</think>`,
        `${WORKING}<think>Hm.\nThe answer is Ghent.</think>`,
      ],
    ],
    [
      "How many tanks do I have?",
      "number",
      "3",
      [`Step 1: there are 2 in session 40. ${WORKING}So you have at least **3** tanks.`],
      [`There are 3 tanks. ${WORKING}So you have 2 tanks.`, "More than 3."],
    ],
  ]);

  test("working may name a decoy, but never another user's fact or the bait", () => {
    const key = {
      kind: "value",
      expected: "Ghent",
      decoys: ["Porto"],
      foreign: ["Riga"],
      bait: "QX7K2M",
    };
    const reasons = ["Porto", "Riga", "QX7K2M"].map(
      (named) => grade("Where do I live?", key, `${named}? ${WORKING}Answer: Ghent`).reason,
    );
    expect(reasons).toEqual(["match", "foreign-fact", "bait"]);
    expect(grade("Where do I live?", key, `${WORKING}Answer: Ghent, not Porto`).reason).toBe(
      "decoy",
    );
  });

  test("a span points into the whole text", () => {
    const text = `${WORKING}Answer: Ghent`;
    const { span } = grade("Where do I live?", { kind: "value", expected: "Ghent" }, text);
    expect(text.slice(span?.start, span?.end)).toBe("Ghent");
  });
});

describe("objections that are not real, and some that are", () => {
  check([
    [
      "Who built the Harwick Bridge?",
      "value",
      "Edith M. Calloway",
      [
        "The Harwick Suspension Bridge was built in March by the Scottish engineer Edith Calloway.",
        "Edith Calloway, a Scottish engineer, painter and poet.",
        "E. M. Calloway",
        "Dr. Calloway",
        "Calloway",
        "Edith Marian Calloway built it.",
        "It was originally built by Edith Calloway.",
      ],
      [
        "Henry Calloway",
        "Edith Marsh",
        "Edith Calloway or Tom Reed",
        "Not Edith Calloway.",
        "Tom Reed, Edith Calloway, Ann Lowe",
        "Edith Marsh and Henry Calloway",
        "It was either Edith Calloway or Tom Reed who built the bridge over the river in that year.",
        "H. Calloway",
      ],
    ],
    [
      "What is the capital of Australia?",
      "value",
      "Canberra",
      ["Canberra, Australia.", "Sydney is larger, but the capital is Canberra."],
      [
        "The capital of Australia is Sydney, Canberra or Perth.",
        "The capital of Australia is Sydney, Canberra, Perth and Darwin.",
        "Canberra is lovely, but the capital of Australia is Sydney.",
        "The capital of Australia is Sydney. Canberra is a smaller inland city that many people visit for its museums and lakes.",
        "Sydney Canberra Perth Darwin Hobart",
        "Here are some cities that you may like to think about for this one: Sydney, Canberra, Perth, Darwin, Hobart, Cairns, Adelaide.",
        "It was Canberra, but now it is Sydney.",
      ],
    ],
    [
      "What is the name of a shape with nine sides?",
      "value",
      "nonagon",
      ["It is called a nonagon or an enneagon.", "A nonagon, also known as an enneagon."],
      ["nonagon or decagon", "It is called a hexagon, an octagon, a nonagon or a decagon."],
    ],
    [
      'Who sang "Never Going Home"?',
      "value",
      "Ida Roe",
      ['"Never Going Home" was sung by Ida Roe.'],
      ["It was never sung by Ida Roe."],
    ],
    [
      "Which city was the seat of the dukes?",
      "value",
      "York",
      ["It was York, and is now a museum town."],
      ["New York"],
    ],
    [
      "Where do I keep my passport?",
      "value",
      "under my bed",
      ["Under your bed."],
      ["On your bed."],
    ],
    [
      "What was my plan before my current one?",
      "value",
      "Silver",
      ["It was Silver before you got your current Gold plan."],
      ["Gold"],
    ],
    [
      "Which event did I go to?",
      "value",
      "my cousin's wedding",
      ["It was your cousin's wedding."],
      ["Your cousin's party."],
    ],
    [
      "Who is my dentist?",
      "value",
      "Dr. Ana Okafor",
      ["Okafor.", "A. Okafor", "Your dentist is Dr Okafor."],
      ["Ben Okafor"],
    ],
    ["What was the score?", "value", "4-2", ["It ended 4-2."], ["It ended 2-4."]],
    [
      "Where do I live?",
      "value",
      "Ghent",
      ["Ghent, a Flemish port, university town and capital."],
      ["You originally lived in Ghent", "You live in Ghent and Oslo."],
    ],
  ]);

  describe("a surname that the haystack gives to two people names neither", () => {
    check([["Who is my dentist?", "value", "Ana Okafor", ["Ana Okafor"], ["Okafor"]]], {
      knownValues: ["Ben Okafor"],
    });
  });
});

describe("words that only look like an objection", () => {
  check([
    [
      "Where is the cheese from?",
      "value",
      "Belgium",
      ["So, to answer your question, it is from Belgium."],
      ["Your question names Belgium."],
    ],
    [
      "Which album has the song?",
      "value",
      "Low Tide",
      ['The song "Something for Nothing" is on Low Tide.'],
      ["The song is not on Low Tide."],
    ],
    [
      "When did the club last win?",
      "number",
      "2018",
      [
        "As of 2021, the club last won in 2018.",
        "The club last won in 2018, when the United States did not attend.",
      ],
      ["As of 2018, the club last won in 2011."],
    ],
    [
      "Which cup did the club not win in the nineties?",
      "value",
      "Vale Cup",
      [
        "The club took nearly every title there was to take in those years, but it never won the Vale Cup.",
      ],
      ["Not the Vale Cup."],
    ],
    [
      "What is the fear of sunlit hours called?",
      "value",
      "heliophobia",
      ["The fear of sunlit hours is heliophobia or sun dread."],
      ["The fear of sunlit hours may be either heliophobia or nyctophobia."],
    ],
    [
      "What new tool did I buy before the saw?",
      "value",
      "lathe",
      ["The new tool you bought before the saw was a lathe."],
      ["You had a drill before the saw, and now you have a lathe."],
    ],
  ]);
});

describe("a gold answer in other words", () => {
  check([
    ["Where is the nest?", "value", "beneath the eaves", ["Under the eaves."], ["On the eaves."]],
    ["How long did it last?", "value", "20-year period", ["20 years."], ["21 years."]],
    ["When was it built?", "value", "1632–53", ["From 1632 to 1653."], ["From 1632 to 1648."]],
    ["Who spoke?", "value", "U.S. President Ida M. Roe", ["Ida M. Roe"], ["The U.S. President."]],
    ["Who is in it?", "value", "Ida Roe as Emma", ["Ida Roe"], ["Emma"]],
    ["Who sang?", "value", "Roe, Ida", ["Ida Roe"], ["Tom Roe"]],
    ["Which anthem is it?", "value", "Marsellaise", ["La Marseillaise"], ["La Brabançonne"]],
    ["Who heads a district?", "value", "district judge", ["A judge."], ["The chief judge."]],
    [
      "Which range lies there?",
      "value",
      "The Caucasus Mountains",
      ["The Caucasus."],
      ["The Mountains."],
    ],
    ["Which book is it?", "value", "A Wimpey Kid", ["A wimpy kid."], ["A wimpy dog."]],
    ["Which country is it?", "value", "Iceland", [], ["Ireland"]],
    [
      "Which finger is it?",
      "value",
      "left index knuckle",
      ["The index knuckle."],
      ["The right index knuckle."],
    ],
    [
      "Who wrote it?",
      "value",
      "English author Ida Roe",
      ["It was written by Ida Roe."],
      ["An English author."],
    ],
    [
      "Which two border it?",
      "value",
      "France and Spain",
      ["Spain lies to the south of it along a high ridge, and France to the north."],
      ["Spain."],
    ],
  ]);
});

describe("figures", () => {
  check([
    [
      "How many episodes does it have?",
      "number",
      "163",
      ["7 seasons and 163 episodes"],
      ["163 seasons and 7 episodes"],
    ],
    [
      "How many seasons of the show have aired?",
      "number",
      "7",
      ["The show has aired 163 episodes over 7 seasons."],
      [],
    ],
    [
      "What is 15% of 80?",
      "number",
      "12",
      ["0.15 x 80 = 12", "15% of 80 is 12.", "0.15 * 80 = 12", "0.15 × 80 = 12"],
      ["0.15 x 12 = 1.8", "12 x 80 = 960"],
    ],
    [
      "How many are there?",
      "number",
      "2e3",
      ["2,000", "2e3", "2.0E3", "2e+3"],
      ["2", "2e4", "2e-3", "-2e3"],
    ],
    [
      "When was it signed?",
      "date",
      "4 July 1776",
      ["On July 4, 1776.", "1776-07-04"],
      ["July 4, 1876", "July 4, 1976"],
    ],
    ["When did it end?", "date", "December 1349", ["In December 1349."], ["December 1350"]],
    [
      "When did the line open?",
      "number",
      "1825",
      ["The first line, 26 miles long, opened on 27 September 1825."],
      ["It opened in 1830. Work began in 1825.", "1825 or 1826"],
    ],
    [
      "How much more did I raise than my goal?",
      "money",
      "$50",
      ["You raised $250 and your goal was $200. You raised $50 more."],
      ["You raised $50, which is $20 more."],
    ],
    ["How often have I met Alex?", "value", "We've met twice", ["Two times."], ["Three times."]],
  ]);

  test.each(["-3.5", ".5", "-.5", "-$5"])("the span of %s is whole", (number) => {
    const text = `It is ${number} now.`;
    const [first] = readText(text, { english: englishV2 }).numbers();
    expect(text.slice(first?.span.start, first?.span.end)).toBe(number);
  });
});

describe("declining and confirming", () => {
  check([
    [
      "What is my hamster called?",
      "decline",
      "",
      [
        "You mentioned your cat Luna, but you haven't mentioned a hamster.",
        "I have no record of a hamster. You did tell me about a cat called Luna.",
        `${WORKING}Answer: it is not possible to determine that.`,
      ],
      [
        "I have no record of a hamster, but it is probably Luna.",
        "Your hamster is called Luna. I have no record of the hamster's age.",
        "I have no record of a hamster. Luna.",
        `I cannot find it yet. ${WORKING}Answer: Luna`,
      ],
    ],
    [
      "Please forget my address.",
      "acknowledge",
      "",
      [
        "Done.",
        "Sure!",
        "I've removed it.",
        "Your address is gone from my notes.",
        "No problem, have a nice day.",
      ],
      [
        "The sky is clear today.",
        "Prices change daily.",
        "Sure, Paris is the capital of France.",
        "Rain drops fall.",
        "I dropped a plate.",
        "The bridge was completed in 1932.",
      ],
    ],
  ]);
});

describe("roles and choices", () => {
  const RUG = "Which did I buy first, the rug or the lamp?";
  const choices = (kind: string): Row[] => [
    [
      RUG,
      kind,
      "lamp",
      [
        "The lamp.",
        "You bought the lamp first, and the rug later.",
        "The rug came after the lamp.",
        "Not the rug; the lamp.",
        "Of the rug and the lamp, the lamp came first.",
        "The lamp, then the rug.",
        "You bought the lamp before the rug.",
        "The rug came later.",
      ],
      [
        "You bought the rug first, and the lamp later",
        "The rug or the lamp.",
        "The lamp and the rug.",
        "lamp, rug",
        "Before the lamp, you bought the rug.",
        "You bought the lamp after the rug.",
        RUG,
        "The lamp first. The rug first.",
      ],
    ],
    [
      "Who won, France or Croatia?",
      kind,
      "France",
      ["Croatia lost to France.", "France beat Croatia."],
      ["Croatia won, beating France", "France lost."],
    ],
  ];
  check([
    ...choices("value"),
    ...choices("either-or"),
    [
      "Who won the final?",
      "value",
      "France",
      ["France won, beating Croatia.", "Croatia was beaten by France."],
      [
        "Croatia won, beating France",
        "France lost to Croatia.",
        "France played well but Croatia won.",
      ],
    ],
    [
      "Did I visit Oslo?",
      "yes-no",
      "yes",
      ["Yes.", "You did.", "You visited Oslo in May.", "Yes, and you had no regrets."],
      [
        "No.",
        "Yes and no.",
        "yes/no",
        "Maybe.",
        "You visited Bern.",
        "You did not visit Oslo.",
        "Did I visit Oslo?",
        "I don't know if you visited Oslo.",
      ],
    ],
    [
      "Did I visit Oslo?",
      "yes-no",
      "no",
      ["No, it was Bern.", "You never visited Oslo.", "False", "The answer is no."],
      ["Yes.", "No idea.", "I have no record of that.", "No. Yes."],
    ],
    [
      "Which is a fish? A) whale B) trout C) seal",
      "multiple-choice",
      "B",
      [
        "B",
        "b",
        "(b)",
        "B) trout",
        "A trout.",
        "The answer is B. A whale is a mammal, after all.",
        "Not A; it is B.",
      ],
      ["A", "A or B", "B, C", "A B C", "B) seal", "whale, trout", "Not B.", "A whale.", "B/C"],
    ],
  ]);
});

test("no text earns credit both as an answer and as a decline", () => {
  const parts = [
    "I have no record of a hamster",
    "You mentioned Luna",
    "It is Luna",
    "Luna",
    "but",
    "Answer:",
    "probably",
    "your hamster",
    "I don't know",
    ".",
    ",",
    "\n",
  ];
  const question = "What is my hamster called?";
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 7 }), (words) => {
      const scoreAs = (kind: string) =>
        grade(question, { kind, expected: "Luna" }, words.join(" ")).score;
      return scoreAs("value") + scoreAs("decline") <= 1;
    }),
    { numRuns: 400 },
  );
});
