import type { Scene } from "../../family.js";
import { type Detail, detailCase } from "../../world/details.js";
import { CHEESES, COMPOSERS, CUISINES, FLOWERS, FRUITS, TEAS } from "../../world/values.js";
import { inTurn, memoryFamily } from "../define.js";

/** A taste, and the requests for advice that turn on it without naming it. */
interface Taste extends Detail {
  readonly occasions: readonly string[];
}

const STATEMENTS = [
  "<whose> favourite <thing> is <value>, {no contest|and always has been}",
  "<who> would pick <value> over any other <thing>",
  "for <whom>, no other <thing> comes close to <value>",
  "<value> is the <thing> that <who> love<s> {most|above all}",
];
const QUESTIONS = [
  "what's <whose> favourite <thing>?",
  "which <thing> <does> <who> {like best|love most}?",
  "if <who> could only have one <thing>, which would it be?",
  "name the <thing> that <who> would pick first.",
];

function taste(thing: string, values: readonly string[], occasions: readonly string[]): Taste {
  const wordings = { statements: STATEMENTS, questions: QUESTIONS, occasions };
  const topic = `Tastes in ${thing}`;
  return {
    kind: "value",
    topic,
    things: [thing],
    ...wordings,
    draw: (random) => random.pick(values),
  };
}

const TASTES: readonly [Taste, ...Taste[]] = [
  taste("flower", FLOWERS, [
    "I'm ordering a bouquet for <whom>. What should {be in it|the florist use}?",
    "<who> needs cheering up, so I'm sending something from the florist. Which bloom?",
  ]),
  taste("cheese", CHEESES, [
    "<who> is coming round and I'm at the deli counter. Which one cheese should I {get|buy}?",
    "what should go on the crackers {when|if} <who> drops by?",
  ]),
  taste("fruit", FRUITS, [
    "I'm making a sorbet as a treat for <whom>. Which fruit should I use?",
    "what should I put in a smoothie to {delight|please} <whom>?",
  ]),
  taste("tea", TEAS, [
    "I'm putting the kettle on for <whom>. What should I brew?",
    "which tea should go in a {hamper|care parcel} for <whom>?",
  ]),
  taste("cuisine", CUISINES, [
    "I'm taking <whom> out to eat. What kind of food should I {look for|go for}?",
    "I owe <whom> a takeaway. Which cuisine would {go down best|be the biggest hit}?",
  ]),
  taste("composer", COMPOSERS, [
    "I'm buying concert tickets for <whom>. Whose music should be on the programme?",
    "I want a classical album to give to <whom>. Which composer should I look under?",
  ]),
];

const tasteInTurn = ({ index }: Scene): Taste => inTurn(index, TASTES);

/** A favourite, asked for as such. */
export const preference = memoryFamily("preference", [1, 4, 10], (scene) =>
  detailCase(scene, tasteInTurn(scene), scene.index < TASTES.length && scene.index % 2 === 1),
);

/** Advice that is right only if it respects a favourite. */
export const preferenceApplication = memoryFamily("preference-application", [1, 2, 6], (scene) => {
  const applied = tasteInTurn(scene);
  return detailCase(scene, { ...applied, questions: applied.occasions });
});
