import { words } from "../../engine/english.js";
import type { Scene } from "../../family.js";
import { claimOwner, sayOf } from "../../world/people.js";
import { call } from "../define.js";
import { requests, WEEKDAYS } from "./request.js";

const APPOINTMENTS = words(`
  audition, interview, picnic, massage, inspection, rehearsal, vaccination, brunch, seminar, appraisal`);
const BELONGINGS = words("ladder, charger, thermos, tripod, rucksack, notebook, drill, blender");

function addressOf(scene: Scene, name: string): string {
  return `${name}@${scene.coin()}.example`.toLowerCase();
}

export const calendarCreate = requests(
  "calendar-create",
  [1, 1, 4],
  [
    "put <a event> in my calendar for <day> at <hour> pm.",
    "I've got <a event> next <day> at <hour> pm. Can you add it to my calendar?",
    "schedule <a event> for <hour> pm this coming <day>.",
    "block out <day> at <hour> pm in my diary for <a event>.",
    "add a calendar event: <event>, <day>, <hour> pm.",
    "create an event for the <event> on <day>, starting at <hour> pm.",
    "the <event> is confirmed for <day> at <hour> pm, so get it on my calendar.",
    "pencil in <a event> on my calendar, <hour> pm on <day>.",
  ],
  ({ random }) => {
    const event = random.pick(APPOINTMENTS);
    // The time is left free, since a harness may well rewrite it as a timestamp.
    return {
      slots: { event, day: random.pick(WEEKDAYS), hour: random.int(1, 6) },
      expectedCalls: [call("calendar_create_event", { title: event })],
    };
  },
);

export const calendarSearch = requests(
  "calendar-search",
  [0, 1, 2],
  [
    "is there <a event> anywhere in my calendar?",
    "check my calendar: when is the <event>?",
    "what time does my calendar have for the <event>?",
    "find the <event> in my {diary|calendar} for me.",
  ],
  ({ random }) => {
    const event = random.pick(APPOINTMENTS);
    return { slots: { event }, expectedCalls: [call("calendar_search_events", { query: event })] };
  },
);

export const emailSend = requests(
  "email-send",
  [1, 1, 4],
  [
    "email <address> to say that I'll return the <thing> on <day>.",
    "send a message to <address> asking if I can borrow the <thing>.",
    "write to <address> with my thanks for the <thing>, and send it off.",
    "let <address> know by email that the <thing> has turned up.",
    "drop <address> a line saying the <thing> is ready to collect.",
    "fire off an email to <address> about picking up the <thing> on <day>.",
    "please send an email to <address> telling them I found their <thing>.",
    "mail <address> and apologise for keeping the <thing> so long.",
  ],
  (scene) => {
    const { random } = scene;
    const address = addressOf(scene, random.pick(scene.cast).name);
    const thing = random.pick(BELONGINGS);
    return {
      slots: { address, thing, day: random.pick(WEEKDAYS) },
      expectedCalls: [call("gmail_send", { to: address, body: thing })],
    };
  },
);

const ADDRESS_STATEMENTS = [
  "<who> can be reached at <address> {from now on|these days}",
  "the best email for <whom> is <address>, apparently",
  "apparently <address> is where <who> wants email sent",
  "<who> gave me <address> as <their> email address",
];

/** The address is in memory alone, so looking it up first is no extra call. */
export const rememberedArgument = requests(
  "remembered-argument",
  [0, 1, 2],
  [
    "send <who> an email about the <thing> I borrowed, at the address I told you.",
    "email <who> to ask for my <thing> back. I gave you the address once.",
    "drop <who> an email, usual address, saying thanks for the <thing>.",
    "you have <who>'s email address. Write and say that the <thing> is fixed.",
  ],
  (scene) => {
    const owner = claimOwner(scene, "email address");
    const who = sayOf(scene, owner, "<who>");
    const address = addressOf(scene, who);
    const thing = scene.random.pick(BELONGINGS);
    const statement = sayOf(scene, owner, ADDRESS_STATEMENTS, { address });
    return {
      slots: { who, thing },
      expectedCalls: [call("gmail_send", { to: address, body: thing })],
      allowExtraCalls: true,
      evidence: [scene.tell(statement, { topic: "Contacts" })],
    };
  },
);
