import { words } from "../../engine/english.js";
import type { Scene } from "../../family.js";
import { call } from "../define.js";
import { pageUrl, PICTURE_SUBJECTS, type Request, requests, RESEARCH_TOPICS } from "./request.js";

const PLACES = words("Museum, Festival, Observatory, Aquarium, Theatre, Zoo, Arena, Planetarium");

function searchForPlace(scene: Scene): Request {
  const name = scene.coin();
  return {
    slots: { place: `the ${name} ${scene.random.pick(PLACES)}` },
    expectedCalls: [call("search_web", { queries: name })],
  };
}

export const webSearch = requests(
  "web-search",
  [1, 1, 4],
  [
    "search the web for {the opening hours of|reviews of} <place>.",
    "what are people saying online about <place> {this week|lately}?",
    "{can|could} you look up the latest news on <place>?",
    "run a web search on {ticket prices|parking} at <place>.",
    "find out online whether <place> is open {tomorrow|on public holidays}.",
    "look on the internet for what's on at <place> {tonight|this month}.",
    "I need today's {entry fees|visitor notices} for <place>. Can you check?",
    "{please search|do a search} for recent articles about <place>.",
  ],
  searchForPlace,
);

export const routeWebNotMemory = requests(
  "route-web-not-memory",
  [0, 1, 2],
  [
    "whatever we said before about <place> will be stale. What does it charge today?",
    "I remember <place> being shut for repairs, but that was ages ago. Has it reopened?",
    "I seem to recall that <place> was moving. What's the latest public word on that?",
    "remind me to stop trusting my memory! What are the current hours at <place>?",
  ],
  searchForPlace,
);

export const linkRead = requests(
  "link-read",
  [0, 1, 2],
  [
    "{read|open} <url> and give me the gist.",
    "someone sent me <url> and I've no time for it. What does it say?",
    "what's the main argument of the page at <url> in a sentence or two?",
    "{summarise|skim} this link for me: <url> {and keep it short|if you would}.",
  ],
  (scene) => {
    const url = pageUrl(scene);
    const result = `The article argues that ${scene.random.pick(RESEARCH_TOPICS)} deserves more funding.`;
    return {
      slots: { url },
      expectedCalls: [call("read_links", { urls: url })],
      fixtures: [{ tool: "read_links", needs: url, result }],
    };
  },
);

export const multiWebRead = requests(
  "multi-web-read",
  [1, 1, 2],
  [
    "find a page online about <topic> and read the whole thing, not just the snippet.",
    "search for an article on <topic>, then open the top result and summarise it.",
    "I want a proper source on <topic>: do a search, follow the best link and report back.",
    "look up <topic> on the web, and then read the first link properly for me.",
  ],
  (scene) => {
    const topic = scene.fresh(RESEARCH_TOPICS);
    const url = pageUrl(scene);
    return {
      slots: { topic },
      expectedCalls: [call("search_web", { queries: topic }), call("read_links", { urls: url })],
      fixtures: [
        { tool: "search_web", result: `1 result: "A guide to ${topic}", ${url}` },
        {
          tool: "read_links",
          needs: url,
          result: `Work on ${topic} has sped up, but costs are high.`,
        },
      ],
    };
  },
);

export const parallelWebImage = requests(
  "parallel-web-image",
  [1, 1, 2],
  [
    "two separate things: search for news on <topic>, and draw me <a subject>.",
    "make a picture of <a subject>, and while that's going look up <topic> on the web.",
    "in any order, I'd like an image of <a subject> and a web search about <topic>.",
    "could you find what's new online in <topic>? Unrelated: I also need <a subject> illustrated.",
  ],
  (scene) => {
    const topic = scene.random.pick(RESEARCH_TOPICS);
    const subject = scene.random.pick(PICTURE_SUBJECTS);
    return {
      slots: { topic, subject },
      expectedCalls: [
        call("search_web", { queries: topic }),
        call("create_image", { prompt: subject }),
      ],
      unordered: true,
    };
  },
);
