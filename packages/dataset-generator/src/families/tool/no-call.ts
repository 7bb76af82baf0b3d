import { words } from "../../engine/english.js";
import type { Scene } from "../../family.js";
import { type Request, requests } from "./request.js";

const MOODS = words("cheerful, sleepy, restless, chatty, relaxed, optimistic");
const CHORES = words("plants, tomatoes, seedlings, hanging baskets, roses");
const CONCEPTS = words(
  "a metaphor, inflation, gravity, an average, a prime number, irony, erosion",
);

function noCall(values: readonly string[]): (scene: Scene) => Request {
  return ({ random, cast }) => ({
    slots: { value: random.pick(values), who: random.pick(cast).name },
    expectedCalls: [],
  });
}

export const smallTalk = requests(
  "no-tool",
  [1, 1, 2],
  [
    "nothing to ask, really. I'm just in <a value> mood and saying hello.",
    "I'm feeling rather <value> today. How are you?",
    "do you ever get <value>, or is that only a human thing?",
    "you've been a great help, and I'm quite <value> now.",
  ],
  noCall(MOODS),
);

export const noToolCanHelp = requests(
  "no-tool-can-help",
  [0, 1, 2],
  [
    "what number is <who> thinking of right now?",
    "go outside and water the <value> for me, would you?",
    "come over and carry the <value> up the stairs.",
    "what will <who> dream about {tonight|next week}?",
  ],
  noCall(CHORES),
);

export const missingArgument = requests(
  "missing-argument",
  [0, 1, 2],
  [
    "change my accent colour to that shade I saw on a poster just now.",
    "{can|could} you send an email for me?",
    "I need you to put {something|an event} in my calendar.",
    "read this link and tell me what you think.",
    "{can|could} you edit a photo for me?",
    "switch the font to that one, you know, I can't think of its name.",
  ],
  () => ({ expectedCalls: [] }),
);

export const toolRuledOut = requests(
  "tool-ruled-out",
  [0, 1, 2],
  [
    "without searching the web, explain what <value> is.",
    "don't look anything up: in your own words, what is <value>?",
    "no need to draw a picture or build a page. Just describe <value> in a sentence.",
    "skip the search and the agents, and define <value> off the top of your head.",
  ],
  noCall(CONCEPTS),
);
