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
    "I'm feeling rather <value> today. How are you?",
    "nothing to ask, really. I'm just in <a value> mood and saying hello.",
    "you've been a great help, and I'm quite <value> now.",
    "do you ever get <value>, or is that only a human thing?",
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
    "I need you to send an email, though I haven't said to whom or about what.",
    "change my accent colour to a different one. I've a particular shade in mind.",
    "I've a link that I want you to read, which I'll paste in a moment.",
    "put a new event in my calendar. I'm still waiting to hear what it is and when.",
    "switch the font to that one, you know, I can't think of its name.",
    "edit a photo for me. I just need to dig out its link.",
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
