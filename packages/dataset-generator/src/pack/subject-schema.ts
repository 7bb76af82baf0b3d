import * as z from "zod";
import type { PackAttribute, PackSubject } from "./pack.js";
import { exchanges, listOf, plainText, PRONOUN, templates, values } from "./templates.js";

const WHO = { needs: ["who"] };
const byPronoun = (...slots: string[]): { needs: string[] } => ({ needs: [PRONOUN, ...slots] });

function attributeSchema(): z.ZodType<PackAttribute> {
  return z.strictObject({
    values: values(8, "What it can be. Each fits every template of this attribute."),
    both: exchanges(
      2,
      "Implies the woman's present value and the man's, with she/her and he/him/his written out and no names. Vary who comes first, and put a pronoun far from its value at times.",
      { needs: ["herValue", "hisValue"], pronouns: "both" },
    ),
    changed: exchanges(
      1,
      "From about today the person's value is <value>, in place of an earlier one that is not named. <decoy> came up too but was never theirs.",
      byPronoun("value", "decoy"),
    ),
    corrected: exchanges(
      1,
      "The user said <decoy> of this person some days ago, by mistake. It was <value> all along.",
      byPronoun("value", "decoy"),
    ),
    untrue: exchanges(
      1,
      "Links the person to <decoy>, though a reader sees that it is not and never was their value: a daydream, a rumour, a dropped plan. It does not hint at whether they have one.",
      byPronoun("decoy"),
    ),
    same: exchanges(
      1,
      "The person's value is the same as that of <source>, a name. No value is given.",
      byPronoun("source"),
    ),
    questions: templates(
      2,
      "Asks for the present value, or for advice that only it can settle.",
      WHO,
    ),
    questionsThen: templates(1, "Asks what the value was on <date>, such as 4 May 2024.", {
      needs: ["who", "date"],
    }),
  });
}

function spendingSchema(): z.ZodType<PackSubject["spending"]> {
  const amount = byPronoun("amount");
  return z
    .strictObject({
      paid: exchanges(
        3,
        "The person made one more payment of <amount>, such as $140, for it.",
        amount,
      ),
      refunded: exchanges(1, "<amount> of what they paid for it came back.", amount),
      unpaid: exchanges(1, "<amount> was asked or planned for it, and clearly never paid.", amount),
      totalQuestions: templates(
        1,
        "Asks what it has cost them in all, net of money that came back.",
        WHO,
      ),
      differenceQuestions: templates(1, "Asks how much more it has cost <who> than <other>.", {
        needs: ["who", "other"],
      }),
    })
    .describe(
      "One undertaking on which anybody might spend money several times. Each exchange shows by itself that it is about that undertaking, and has no other number.",
    );
}

function collectionSchema(): z.ZodType<PackSubject["collection"]> {
  return z
    .strictObject({
      values: values(10, "The things."),
      gained: exchanges(3, "The person has added <value>.", byPronoun("value")),
      lost: exchanges(1, "<value>, which they had, is gone for good.", byPronoun("value")),
      missed: exchanges(1, "They came close to adding <decoy>, and did not.", byPronoun("decoy")),
      listQuestions: templates(1, "Asks for all that they have now.", WHO),
      countQuestions: templates(
        1,
        "Asks how many they have now, of those that were mentioned.",
        WHO,
      ),
    })
    .describe("A set of things that anybody might gain and lose one at a time.");
}

function adviceSchema(): z.ZodType<PackSubject["advice"]> {
  const took = (which: string): string =>
    `The next turn: the user settles on the ${which} of the two without naming it, by its place in the reply or by something that every reply in "offers" says of it.`;
  return z
    .strictObject({
      values: values(8, "Made-up names of what could be suggested."),
      offers: exchanges(
        1,
        "The user wants a suggestion for the person. The reply names <first> and then <second>.",
        byPronoun(),
        { needs: ["first", "second"], may: [PRONOUN] },
      ),
      tookFirst: exchanges(1, took("first")),
      tookSecond: exchanges(1, took("second")),
      questions: templates(1, "Asks for the name of what was settled on for <who>.", WHO),
    })
    .describe("One kind of thing that the assistant suggests.");
}

/** The schema of one subject. Its descriptions are a writer's instructions. */
export function subjectSchema(): z.ZodType<PackSubject> {
  const role = z.strictObject({
    told: exchanges(
      1,
      "Implies that the person has this role, without the word for it.",
      byPronoun(),
    ),
    asked: plainText().describe(
      'The role, as it takes the place of a name in a question: "my landlord".',
    ),
  });
  const event = z.strictObject({
    told: exchanges(
      1,
      'Implies that it happened to the person <when>, such as "yesterday". No other time is given.',
      byPronoun("when"),
    ),
    asked: plainText().describe(
      'The event in other words, in the past tense with no subject or pronoun: "passed the driving test".',
    ),
  });
  return z.strictObject({
    title: plainText().describe("A broad area of life, in a few words."),
    openers: exchanges(
      3,
      "Starts a session on this subject, and names two people: a woman and a man, in either order. It gives no fact that could be asked about, and leads well into any exchange below.",
      { needs: ["who", "other"] },
    ),
    chat: exchanges(
      4,
      "A remark or question of the user's own on this subject, about no other person, with a real answer.",
    ),
    attributes: listOf(
      3,
      "Things of which anybody has exactly one at a time, which can change, and which two people can share.",
      attributeSchema(),
    ),
    roles: listOf(3, "What one person, woman or man, is to the user.", role),
    events: listOf(3, "Things that could happen to anybody once, on one day.", event),
    spending: spendingSchema(),
    collection: collectionSchema(),
    advice: adviceSchema(),
  });
}
