import { words } from "../../engine/english.js";
import type { Scene } from "../../family.js";
import { call } from "../define.js";
import { type Request, requests } from "./request.js";

const THEMES = words("dark, light, sepia, midnight, solarized, slate, paper");
const COLOURS = words("teal, coral, indigo, crimson, violet, magenta, olive, turquoise, maroon");
const FONTS = words("Georgia, Verdana, Garamond, Helvetica, Palatino, Roboto, Futura, Baskerville");
const MODELS = words("atlas-large, atlas-mini, borealis-2, cirrus-pro, nimbus-fast, zephyr-3");
const EFFORTS = words("low, medium, high");
const FEATURES = words(
  "sidebar, microphone, scrollbar, autocomplete, clipboard, dictation, toolbar",
);
const CHORES = words("invoices, subtitles, barcodes, transcripts, receipts, playlists, signatures");
const SWITCHABLE = [
  { spoken: "web search", accepted: ["web", "search_web", "web_search"] },
  { spoken: "image generation", accepted: ["image", "images", "create_image", "image_generation"] },
  { spoken: "email", accepted: ["email", "gmail", "gmail_send"] },
  { spoken: "calendar", accepted: ["calendar", "calendar_create_event"] },
];

/** Plans one call whose argument is the value that the request names. */
function withValue(
  tool: string,
  argument: string,
  values: readonly string[],
  accepted: (value: string) => string[] = (value) => [value],
): (scene: Scene) => Request {
  return ({ random }) => {
    const value = random.pick(values);
    return { slots: { value }, expectedCalls: [call(tool, { [argument]: accepted(value) })] };
  };
}

const orSingular = (plural: string): string[] => [plural, plural.slice(0, -1)];

export const setTheme = requests(
  "set-theme",
  [1, 1, 2],
  [
    "switch the app to the <value> theme.",
    "I'd like the theme set to <value>{, please|}.",
    "my eyes are tired of this look. Give me the <value> theme.",
    "{can|could} you change over to the theme called <value>?",
  ],
  withValue("set_theme", "theme", THEMES, (theme) => [theme, `${theme} theme`, `${theme} mode`]),
);

export const setAccent = requests(
  "set-accent",
  [0, 1, 2],
  [
    "I fancy <value> as my accent colour. Can you set that?",
    "make the accent colour <value>.",
    "let's have <a value> accent in the interface{ from now on|}.",
    "change the app's highlights and accents to <value>.",
  ],
  withValue("set_accent_color", "color", COLOURS),
);

export const setFont = requests(
  "set-font",
  [0, 1, 2],
  [
    "set the chat font to <value>.",
    "I'd find <value> easier to read. Use that font here.",
    "show our messages in the <value> typeface{ from now on|}.",
    "{can|could} you swap the font for <value>?",
  ],
  withValue("set_chat_font", "font", FONTS),
);

export const setModel = requests(
  "set-model",
  [0, 1, 2],
  [
    "I want <value> to be the model that answers me.",
    "switch my main model to <value>.",
    "{please make|let's make} <value> my default model.",
    "use the <value> model from here on.",
  ],
  withValue("set_main_model", "model", MODELS),
);

export const setEffort = requests(
  "set-effort",
  [0, 1, 2],
  [
    "set your reasoning effort to <value>.",
    "I'd like <value> reasoning effort {from now on|for a while}.",
    "change how hard you think to the <value> setting.",
    "put the thinking level on <value>{, please|}.",
  ],
  withValue("set_reasoning_effort", "effort", EFFORTS),
);

export const setToolPreferences = requests(
  "set-tool-preferences",
  [0, 1, 2],
  [
    "{disable|enable} the <spoken> tool for our chats.",
    "in my tool preferences, turn <spoken> {off|on}.",
    "update which tools you may use: <spoken> should be {allowed|blocked} from now on.",
    "change my chat settings so that the <spoken> tool is switched {off|on}.",
  ],
  ({ random }) => {
    const { spoken, accepted } = random.pick(SWITCHABLE);
    const expected = call("set_chat_tool_preferences", { preferences: accepted });
    return { slots: { spoken }, expectedCalls: [expected] };
  },
);

export const feedback = requests(
  "feedback",
  [0, 1, 2],
  [
    "tell the team that the <value> {keeps glitching|is painfully slow}.",
    "please pass some feedback to the developers: the <value> could be much better.",
    "I want to report a bug in this app. The <value> stopped working after the update.",
    "let the people who make this app know that I love the new <value>.",
  ],
  withValue("file_feedback_for_team", "message", FEATURES),
);

export const capabilityDiscovery = requests(
  "capability-discovery",
  [0, 1, 2],
  [
    "I'm new here. Pull up an overview of this app's {features|capabilities}.",
    "what can this app {actually|really} do? Check, rather than guessing.",
    "which features of this app am I missing out on? Go and see what it offers.",
    "look up the full range of your capabilities for me.",
  ],
  () => ({ expectedCalls: [call("discover_capabilities")] }),
);

export const toolDiscovery = requests(
  "tool-discovery",
  [0, 1, 2],
  [
    "search your tools for one that handles <value>.",
    "is there an extra tool or integration for <value>? Have a look.",
    "find me a tool that I could add for dealing with <value>.",
    "see whether any further tool exists for processing <value>.",
  ],
  withValue("search_tools", "query", CHORES, orSingular),
);
