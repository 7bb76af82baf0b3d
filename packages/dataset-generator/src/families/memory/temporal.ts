import { formatTime } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";
import { listOf, words } from "../../engine/english.js";
import type { Day, MemoryDraft, Scene } from "../../family.js";
import { claimOwner, type Owner, sayOf } from "../../world/people.js";
import { at, inTurn, memoryFamily } from "../define.js";

/** Something that happens once. No answer can name it without its last word. */
interface Milestone {
  readonly plain: string;
  readonly past: string;
  readonly keyword: string;
}

const MILESTONES = words(`
  renew renewed a passport, sell sold the caravan, run ran a marathon, adopt adopted a tortoise,
  build built a treehouse, get got a tattoo, buy bought a telescope, mend mended the fence,
  finish finished a quilt, host hosted a barbecue, fit fitted a skylight, win won a raffle,
  lose lost a wallet, give gave a lecture, dig dug a pond, repaint repainted the kitchen,
  publish published a poem, restore restored a gramophone, hire hired a houseboat,
  inherit inherited a tapestry`).map((entry): Milestone => {
  const [plain, past, article, keyword = ""] = entry.split(" ");
  const object = `${article ?? ""} ${keyword}`;
  return { plain: `${plain ?? ""} ${object}`, past: `${past ?? ""} ${object}`, keyword };
});

const HAPPENED_TODAY = [
  "<who> <past> {today|this morning}",
  "today's the day <who> <past>",
  "{earlier today|just now} <who> <past>{, would you believe|}",
  "the news of the day is that <who> <past> {a few hours ago|this very morning}",
];
const HAPPENED_YESTERDAY = [
  "<who> <past> yesterday{ afternoon|}",
  "yesterday <who> <past>{, and it's all anyone talks about|}",
];
const ORDER_QUESTIONS = [
  "in what order did <who> <events>? Earliest first.",
  "<who> <happenings>, at different times. Sort them for me, earliest first.",
  "I know <who> <happenings>, but in which sequence, from first to last?",
  "give me the timeline, oldest to newest, for when <who> <happenings>.",
];
const DURATION_QUESTIONS = [
  "how many days after <who> <first> did <they> <second>?",
  "<who> <first>, and went on to <second>. How many days apart were the two?",
  "how long was it, in days, from when <who> <first> until <they> <secondPast>?",
  "what's the gap in days between the day <who> <first> and the day <they> <secondPast>?",
];
const DATE_QUESTIONS = [
  "on what date did <who> <plain>?",
  "which day was it that <who> <past>? I need the date.",
  "what was the date when <who> <past>?",
  "give me the exact date on which <who> <past>.",
];

function happen(
  scene: Scene,
  owner: Owner,
  { past }: Milestone,
  day: Day,
  yesterday = false,
): string {
  const wording = yesterday ? HAPPENED_YESTERDAY : HAPPENED_TODAY;
  return scene.tell(sayOf(scene, owner, wording, { past }), { day, topic: "Milestones" });
}

function orderCase(scene: Scene, owner: Owner): MemoryDraft {
  const events = scene.random.sample(MILESTONES, scene.index % 2 === 0 ? 3 : 4);
  // Echoing the question must not give the answer.
  let asked = events;
  while (asked.every((event, place) => event === events[place]))
    asked = scene.random.shuffle(events);
  const keywords = events.map(({ keyword }) => keyword);
  const slots = {
    events: listOf(asked.map(({ plain }) => plain)),
    happenings: listOf(asked.map(({ past }) => past)),
  };
  return {
    question: sayOf(scene, owner, ORDER_QUESTIONS, slots),
    key: {
      kind: "ordered-list",
      expected: keywords.join(", "),
      items: keywords.map((value) => ({ value })),
    },
    evidence: scene
      .days(events.length, { apart: 6 })
      .map((day, step) => happen(scene, owner, at(events, step), day)),
  };
}

function durationCase(scene: Scene, owner: Owner): MemoryDraft {
  const events = scene.random.sample(MILESTONES, 2);
  const days = scene.days(2, { apart: 6, within: inTurn(scene.index, [80, 400]) });
  const slots = {
    first: at(events, 0).past,
    second: at(events, 1).plain,
    secondPast: at(events, 1).past,
  };
  return {
    question: sayOf(scene, owner, DURATION_QUESTIONS, slots),
    key: { kind: "duration", expected: `${at(days, 1).number - at(days, 0).number} days` },
    evidence: days.map((day, step) => happen(scene, owner, at(events, step), day)),
  };
}

function dateCase(scene: Scene, owner: Owner): MemoryDraft {
  const event = scene.random.pick(MILESTONES);
  const day = at(scene.days(1), 0);
  const yesterday = scene.index % 2 === 1;
  const time = (day.number - (yesterday ? 1 : 0)) * DAY;
  return {
    question: sayOf(scene, owner, DATE_QUESTIONS, { plain: event.plain, past: event.past }),
    key: { kind: "date", expected: formatTime(time).slice(0, day.date.length) },
    evidence: [happen(scene, owner, event, day, yesterday)],
  };
}

/** The order of events, the days between two, or the date of one, all from timestamps. */
export const temporalReasoning = memoryFamily("temporal-reasoning", [2, 6, 12], (scene) => {
  const owner = scene.index === 1 ? "self" : claimOwner(scene, "milestones");
  return inTurn(scene.index, [orderCase, durationCase, dateCase])(scene, owner);
});
