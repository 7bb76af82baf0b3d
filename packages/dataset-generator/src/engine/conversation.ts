import type { Random } from "@tallyproof/core";
import { drawSmallTalk, type Exchange } from "../world/small-talk/index.js";
import { sentence } from "./english.js";
import type { Say } from "./grammar.js";

const ASIDES = [
  "This next bit is unrelated.",
  "On another note:",
  "Oh, and one more thing.",
  "{Totally|Completely} different subject.",
  "While I have you:",
  "Another thing, before it slips my mind.",
  "Sorry, I'm all over the place today.",
  "Changing the subject for a second.",
];

const ACKNOWLEDGEMENTS = [
  "Good to know.",
  "Thanks for {telling|updating} me.",
  "{Got it|Understood}, I'll keep that in mind.",
  "That's {useful|helpful} background.",
  "Thanks, that helps me keep the picture straight.",
  "{Okay|All right}, I've made a note.",
  "Noted, thank you.",
  "I'll bear that in mind.",
];

const SHARE_WITHOUT_SMALL_TALK = 0.15;

/**
 * Turns a statement into an exchange. Facts that are asked about and facts that never are go
 * through here alike, so nothing in a pair's shape tells evidence from filler.
 */
export function converse(
  { say, random }: { readonly say: Say; readonly random: Random },
  statement: string,
  reply?: string,
): Exchange {
  const said = sentence(statement);
  const answered = reply === undefined ? say(ACKNOWLEDGEMENTS) : sentence(reply);
  if (random.chance(SHARE_WITHOUT_SMALL_TALK)) {
    return { prompt: said, response: answered, topic: "Odds and ends" };
  }

  const talk = drawSmallTalk(say, random);
  const turn = random.chance(0.5) ? ` ${say(ASIDES)} ` : " ";
  // An assistant often passes over a remark and answers only the question.
  const passesOver = reply === undefined && random.chance(0.4);
  const talkFirst = random.chance(0.5);
  const replies = talkFirst ? `${talk.response} ${answered}` : `${answered} ${talk.response}`;
  return {
    prompt: talkFirst ? talk.prompt + turn + said : said + turn + talk.prompt,
    response: passesOver ? talk.response : replies,
    topic: talk.topic,
  };
}
