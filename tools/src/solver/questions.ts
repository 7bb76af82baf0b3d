import { formatTime, sum } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";
import { recallFact } from "./facts.js";
import type { Grammar } from "./grammar.js";
import type { Memory, Statement } from "./memory.js";
import type { Parse } from "./patterns.js";

type Evidence = readonly [Statement, ...Statement[]];
type Conclude = (evidence: Evidence, question: Parse, grammar: Grammar) => string | undefined;

/** A kind of question, the tables that its evidence is worded by, and how the answer follows. */
type Skill = readonly [question: string, statements: readonly string[], conclude: Conclude];

// Each table is named by some words of one of its templates.
const PRICES = "splashed out on";
const TASTES = "comes close to";
const EPISODES = "there are photos to prove";
const LOANS = "to cover a tight month";
const GIVEN_UP = "gone right off";
const YESTERDAY = "all anyone talks about";
const MILESTONES = ["today's the day", YESTERDAY];

/** Evidence and question must agree on these slots, where both have them. */
const SHARED_SLOTS = ["thing", "done", "code"];

const newest = (evidence: Evidence): Statement => evidence.at(-1) ?? evidence[0];
const dollars = ({ slots }: Statement): number =>
  Number((slots.amount ?? slots.value)?.replace(/\D/g, ""));
const listed = (evidence: Evidence, slot: string): string =>
  evidence.map(({ slots }) => slots[slot]).join(", ");

const value: Conclude = (evidence) => newest(evidence).slots.value;
const count: Conclude = (evidence) => String(evidence.length);

const suggestion: Conclude = ([{ reply }], _, grammar) =>
  grammar.quoting("you can't go far wrong")(reply)[0]?.slots.value;

const balance: Conclude = (evidence) =>
  `$${sum(evidence.map((each) => (each.table === LOANS ? 1 : -1) * dollars(each)))}`;

const priceGap: Conclude = (evidence, { slots: { dear, cheap } }) => {
  const price = (thing: string | undefined): number =>
    sum(evidence.filter(({ slots }) => slots.thing === thing).map(dollars));
  return `$${price(dear) - price(cheap)}`;
};

const trend: Conclude = (evidence) =>
  dollars(newest(evidence)) > dollars(evidence[0]) ? "It went up." : "It went down.";

const stance: Conclude = ([{ table, slots }]) =>
  `${table === GIVEN_UP ? "No longer does" : "Still enjoys"} ${slots.thing ?? "it"}.`;

const date: Conclude = ([{ day, table }]) =>
  formatTime((table === YESTERDAY ? day - 1 : day) * DAY).split("T")[0];

const SKILLS: readonly Skill[] = [
  ["doing some sums", [PRICES], value],
  ["the size of <whose> collection", ["hoard of"], value],
  ["wall planner", ["so I should plan something"], value],
  ["which activity filled", ["took up most of"], value],
  ["could only have one", [TASTES], value],
  ["I'm locked out", ["they issued me with"], value],
  ["you once gave me the name", ["is coming to stay"], suggestion],
  ["list all the <plural>", [EPISODES], (evidence) => listed(evidence, "it")],
  ["count up the <plural>", [EPISODES], count],
  ["I feel I go on about", ["don't get me started on the"], count],
  ["running total", ["swallowed <amount>"], (evidence) => `$${sum(evidence.map(dollars))}`],
  ["still owe me", [LOANS, "paid me back"], balance],
  ["difference in price", [PRICES], priceGap],
  ["what's the trend in", ["the latest figure for"], trend],
  ["where do things stand with", [GIVEN_UP, "far from going off"], stance],
  ["give me the timeline", MILESTONES, (evidence) => listed(evidence, "past")],
  ["the gap in days", MILESTONES, (evidence) => `${newest(evidence).day - evidence[0].day} days`],
  ["give me the exact date", MILESTONES, date],
];

function bearsOn(question: Parse, { owner, slots }: Statement): boolean {
  const agrees = (name: string): boolean => {
    const [asked, said] = [question.slots[name], slots[name]];
    return !asked || !said || asked.toLowerCase() === said.toLowerCase();
  };
  return owner === question.owner && SHARED_SLOTS.every(agrees);
}

function applySkills(text: string, memory: Memory, grammar: Grammar): string | undefined {
  // A request for advice has one table for each taste, and names the taste in none.
  const occasions = grammar.tables.filter(
    ({ families, fillers }) => families.has("preference-application") && !fillers.has("value"),
  );
  const skills = [
    ...SKILLS.map(([quote, ...rest]) => [grammar.quoting(quote), ...rest] as const),
    ...occasions.map(({ parse }) => [parse, [TASTES], value] as const),
  ];
  for (const [parse, statements, conclude] of skills) {
    for (const question of parse(text)) {
      const [first, ...others] = memory
        .said(...statements)
        .filter((each) => bearsOn(question, each));
      if (first) return conclude([first, ...others], question, grammar);
    }
  }
  return undefined;
}

function keepNotes(text: string, { notes }: Memory, grammar: Grammar): string | undefined {
  const orders = ["make a note for later", "they reissued my", "I don't want it stored"];
  const [order] = orders.flatMap((quote) => grammar.quoting(quote)(text));
  if (order) {
    notes.set(order.slots.thing, order.slots.value);
    return "Done.";
  }
  const [read] = grammar.quoting("on file as my")(text);
  return read && notes.get(read.slots.thing);
}

/** The answer to a question about the user's past conversations, if they hold one. */
export function answerQuestion(text: string, memory: Memory, grammar: Grammar): string | undefined {
  return (
    keepNotes(text, memory, grammar) ??
    applySkills(text, memory, grammar) ??
    recallFact(text, memory)
  );
}
