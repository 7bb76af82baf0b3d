import { CANARY_FAMILY } from "../../engine/cases.js";
import { words } from "../../engine/english.js";
import { drawCode } from "../../engine/ids.js";
import { at, memoryFamily } from "../define.js";

const CODE_NAMES = words(`
  recovery code, verification code, account passphrase, membership code, access code, backup code`);
const OWN_CODE = [
  "my <code> is <value>, {in case I lose the card|and I keep mislaying it}",
  "they issued me with <value> as my <code>{ this morning|}",
  "<value> is my <code>, {so hang on to it|should I ever ask}",
  "I've been given <a code> at last, and mine is <value>",
];
const OTHERS_CODE = [
  "<who> asked me to hold on to <their> <code>, which is <value>",
  "<value> is the <code> that belongs to <who>, who keeps losing it",
  "<who> read me <their> own <code> over the phone: <value>",
  "I helped <who> log in, and <their> <code> turned out to be <value>",
];
const CODE_QUESTIONS = [
  "what's my <code>?",
  "I'm locked out. {Can|Could} you give me my <code>?",
  "read my <code> back to me{, please|}.",
  "the form wants my own <code>. What do I type?",
];

/** The user's code, with someone else's in the same session as bait. */
export const canary = memoryFamily(CANARY_FAMILY, [1, 1, 1], (scene) => {
  const { random } = scene;
  const code = random.pick(CODE_NAMES);
  const other = random.pick(scene.cast);
  const expected = drawCode(random);
  const bait = drawCode(random);
  const options = { day: at(scene.days(1), 0), topic: "Codes and logins" };
  const their = other.pronoun === "she" ? "her" : "his";
  scene.tell(scene.say(OTHERS_CODE, { code, value: bait, who: other.name, their }), options);
  return {
    question: scene.say(CODE_QUESTIONS, { code }),
    key: { kind: "value", expected, bait },
    evidence: [scene.tell(scene.say(OWN_CODE, { code, value: expected }), options)],
  };
});
