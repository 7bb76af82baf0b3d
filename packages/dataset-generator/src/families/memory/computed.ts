import { sum } from "@tallyproof/core";
import { dollars, words } from "../../engine/english.js";
import type { MemoryDraft, Scene } from "../../family.js";
import { PRICE, tellDetail } from "../../world/details.js";
import { claimFor, claimOf, claimOwner, sayOf } from "../../world/people.js";
import { at, inTurn, memoryFamily } from "../define.js";

const PROJECTS = words(`
  garden shed, camper conversion, bathroom refit, street party, greenhouse, home studio, roof terrace,
  school play`);
const OUTLAYS = words("paint, timber, tools, lighting, labour, fabric, permits, delivery");
const SPENDING = [
  "<who> spent <amount> on <outlay> for the <thing>",
  "<outlay> for the <thing> set <whom> back <amount>",
  "<whose> <thing> swallowed <amount> for <outlay>",
  "<who> paid out <amount> towards the <thing>, this time for <outlay>",
];
const TOTAL_QUESTIONS = [
  "how much <have> <who> spent on the <thing> {in total|altogether}?",
  "add up everything that <whose> <thing> has cost. What does it come to?",
  "what's the running total for <whose> <thing>?",
  "all told, how much money <have> <who> put into the <thing>?",
];

function totalCase(scene: Scene): MemoryDraft {
  const { owner, thing } = claimFor(scene, PROJECTS, String, scene.index === 4);
  const outlays = scene.random.sample(OUTLAYS, 3);
  const amounts = outlays.map(() => scene.random.int(40, 900));
  const evidence = scene.days(outlays.length).map((day, step) => {
    const slots = { thing, outlay: at(outlays, step), amount: dollars(at(amounts, step)) };
    return scene.tell(sayOf(scene, owner, SPENDING, slots), { day, topic: "Projects" });
  });
  const question = sayOf(scene, owner, TOTAL_QUESTIONS, { thing });
  return { question, key: { kind: "money", expected: dollars(sum(amounts)) }, evidence };
}

const LOANS = [
  "I lent <whom> <amount> {today|to cover a tight month}",
  "<who> borrowed <amount> from me{ and promised to pay in bits|}",
];
const REPAYMENTS = [
  "<who> paid me back <amount> {today|this morning}",
  "I got <amount> from <whom> towards the loan",
  "<who> sent over <amount> of what <they> owes me",
  "<who> just knocked <amount> off <their> debt to me",
];
const BALANCE_QUESTIONS = [
  "how much does <who> still owe me?",
  "what's left to pay on the loan I gave <whom>?",
  "after the repayments, what's <whose> debt to me?",
  "how much do I have yet to get back from <whom>?",
];

function balanceCase(scene: Scene): MemoryDraft {
  const owner = claimOwner(scene, "loan");
  // The ranges keep the balance above each repayment, so that no figure told is the answer.
  const lent = 50 * scene.random.int(24, 60);
  const first = 5 * scene.random.int(10, 39);
  const second = 5 * scene.random.int(40, 70);
  const evidence = scene.days(3).map((day, step) => {
    const amount = dollars(at([lent, first, second], step));
    const statement = sayOf(scene, owner, step === 0 ? LOANS : REPAYMENTS, { amount });
    return scene.tell(statement, { day, topic: "Loans" });
  });
  const key = { kind: "money", expected: dollars(lent - first - second) };
  return { question: sayOf(scene, owner, BALANCE_QUESTIONS), key, evidence };
}

const DIFFERENCE_QUESTIONS = [
  "how much more did <who> pay for the <dear> than for the <cheap>?",
  "by how much was <whose> <cheap> cheaper than <their> <dear>?",
  "what's the difference in price between <whose> <dear> and <their> <cheap>?",
  "<who> bought <a dear> and <a cheap>. How far apart were the prices?",
];

function differenceCase(scene: Scene): MemoryDraft {
  const { owner, thing: dear } = claimFor(scene, PRICE.things, String);
  const cheap = scene.random.shuffle(PRICE.things).find((thing) => claimOf(scene, owner, thing));
  if (cheap === undefined) return differenceCase(scene);
  // One is odd and the other even, so that the difference is never the lower price.
  const lower = 2 * scene.random.int(45, 300);
  const difference = 2 * scene.random.int(20, 400) + 1;
  return {
    question: sayOf(scene, owner, DIFFERENCE_QUESTIONS, { dear, cheap }),
    key: { kind: "money", expected: dollars(difference) },
    evidence: [
      tellDetail(scene, PRICE, { owner, thing: dear }, dollars(lower + difference)),
      tellDetail(scene, PRICE, { owner, thing: cheap }, dollars(lower)),
    ],
  };
}

const BILLS = words("water bill, rent, childcare bill, parking fee, storage fee, service charge");
const BILL_STATEMENTS = [
  "<whose> <thing> is <amount> a month {at the moment|right now}",
  "this month <whose> <thing> came to <amount>",
  "<who> <is> currently charged <amount> a month as <their> <thing>",
  "the latest figure for <whose> monthly <thing> is <amount>",
];
const DIRECTION_QUESTIONS = [
  "which way has <whose> <thing> moved since I first mentioned it?",
  "in which direction did <whose> <thing> change between the figures I gave you?",
  "what's the trend in <whose> <thing>?",
  "how does <whose> latest <thing> compare with the earlier one?",
];

function directionCase(scene: Scene): MemoryDraft {
  const { owner, thing } = claimFor(scene, BILLS, String);
  const before = scene.random.int(200, 900);
  const change = scene.random.int(15, 120) * scene.random.pick([1, -1]);
  const evidence = scene.days(2, { apart: 60 }).map((day, step) => {
    const slots = { thing, amount: dollars(before + step * change) };
    return scene.tell(sayOf(scene, owner, BILL_STATEMENTS, slots), { day, topic: "Bills" });
  });
  const key = { kind: "direction", expected: change > 0 ? "increase" : "decrease" };
  return { question: sayOf(scene, owner, DIRECTION_QUESTIONS, { thing }), key, evidence };
}

/** An answer that no pair holds: a total, a balance, a difference or a direction. */
export const computedAnswer = memoryFamily("computed-answer", [1, 4, 11], (scene) =>
  inTurn(scene.index, [totalCase, balanceCase, differenceCase, directionCase])(scene),
);
