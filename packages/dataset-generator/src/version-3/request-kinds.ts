import { call, type Quotas } from "../families/define.js";
import { SWITCHES } from "./catalogue.js";
import type { Desk } from "./desk.js";
import { FINDING_KINDS } from "./findings.js";
import { REMEMBERING_KINDS } from "./remembering.js";
import { bare, choosing, holding } from "./request-shapes.js";
import {
  callNaming,
  type Choice,
  emailAddress,
  link,
  type Plan,
  type RequestKind,
  token,
} from "./requests.js";

const RARE: Quotas = [0, 1, 2];
const COMMON: Quotas = [1, 1, 3];

// A required argument is a word that carries the request's meaning, so any rewording keeps it.
const TOPIC = "Subjects of public interest, each one noun that cannot be reworded.";
const DRAWABLE = "Things to draw, each one singular noun that has no synonym.";
const TITLE = "Made-up one-word titles.";
const EVENT = "Appointments, each one singular noun.";

function switching(state: "on" | "off"): RequestKind {
  const enabled = state === "on";
  const spoken = (tool: string): string => tool.replace("_", " ");
  return {
    name: `set-tool-${state}`,
    quotas: [1, 1, 2],
    about: `From now on the assistant's <value> tool, such as "web search", is to be ${state}. The setting of <other> stays as it is.`,
    needs: ["value", "other"],
    choices: SWITCHES,
    plan: ({ value, other }) => ({
      slots: { value: spoken(value), other: spoken(other) },
      expectedCalls: [
        {
          ...call("set_chat_tool_preferences", { tool: value, enabled: String(enabled) }),
          matchers: { enabled: { match: "exact", value: enabled } },
        },
      ],
    }),
  };
}

function saving(name: string, tool: string, noun: string): RequestKind {
  return holding(
    name,
    RARE,
    [tool, "name"],
    `Save a new ${noun} called <value>, without running it. Spell out its steps, and call it a ${noun}.`,
    TITLE,
  );
}

/** The tool families of version 3. */
export const REQUEST_KINDS: readonly RequestKind[] = [
  choosing(
    "web-search",
    COMMON,
    ["search_web", "queries"],
    "Needs one quick search for what is public and recent about <value>.",
    TOPIC,
  ),
  {
    name: "link-read",
    quotas: RARE,
    about: "Needs what the web page at <url> says.",
    needs: ["url"],
    plan(_: Choice, desk: Desk): Plan {
      const url = link(desk);
      return { slots: { url }, expectedCalls: [call("read_links", { urls: url })] };
    },
  },
  holding(
    "image-create",
    COMMON,
    ["create_image", "prompt"],
    "Wants a new picture of <value>.",
    DRAWABLE,
  ),
  {
    name: "image-edit",
    quotas: RARE,
    about: "Wants <value> added to the picture at <url>.",
    needs: ["value", "url"],
    value: DRAWABLE,
    plan({ value }: Choice, desk: Desk): Plan {
      const url = link(desk);
      return {
        slots: { url },
        expectedCalls: [call("edit_image", { image_url: url, instruction: value })],
      };
    },
  },
  {
    name: "multi-image-edit",
    quotas: RARE,
    about:
      "Wants a picture of <value> alone, and then that same picture changed to have <added> too.",
    needs: ["value", "added"],
    value: DRAWABLE,
    plan({ value, other: added }: Choice, desk: Desk): Plan {
      const url = link(desk);
      return {
        slots: { added },
        expectedCalls: [
          callNaming("create_image", "prompt", value, [added]),
          call("edit_image", { image_url: url, instruction: added }),
        ],
        fixtures: [{ tool: "create_image", result: url }],
      };
    },
  },
  {
    name: "parallel-web-image",
    quotas: COMMON,
    about:
      "Wants two unrelated things: recent public news about <value>, and a new picture of <drawn>.",
    needs: ["value", "drawn"],
    value:
      "Animals or things that could be both in the news and in a picture, each one singular noun.",
    plan: ({ value, other: drawn }) => ({
      slots: { drawn },
      expectedCalls: [
        callNaming("search_web", "queries", value, [drawn]),
        callNaming("create_image", "prompt", drawn, [value]),
      ],
      unordered: true,
    }),
  },
  holding(
    "artifacts-create",
    RARE,
    ["artifacts", "spec"],
    "Wants a small interactive <value> to open and use.",
    "Small apps, each one noun.",
  ),
  {
    name: "code-compute",
    quotas: RARE,
    about:
      "Needs the product of the large numbers <first> and <second>, computed and not worked out in the head.",
    needs: ["first", "second"],
    plan(_: Choice, { random }: Desk): Plan {
      const [first, second] = [random.int(10_000, 99_999), random.int(1000, 9999)];
      return {
        slots: { first, second },
        expectedCalls: [call("run_code", { code: String(first) })],
        fixtures: [{ tool: "run_code", needs: String(first), result: String(first * second) }],
      };
    },
  },
  choosing(
    "agent-job",
    COMMON,
    ["execute_agent_job", "task"],
    "Wants one agent to do one long piece of work on <value>, starting now, in the background.",
    TOPIC,
  ),
  bare(
    "agent-list",
    RARE,
    "Wants to know which background jobs were started, and starts none.",
    "list_agent_jobs",
  ),
  {
    name: "multi-job-status",
    quotas: RARE,
    about: "Wants one background agent started on <value>, and its progress checked straight away.",
    needs: ["value"],
    value: TOPIC,
    plan({ value }: Choice, desk: Desk): Plan {
      const job = `job-${token(desk)}`;
      return {
        expectedCalls: [
          call("execute_agent_job", { task: value }),
          call("get_agent_job_status", { job_id: job }),
        ],
        fixtures: [{ tool: "execute_agent_job", result: job }],
      };
    },
  },
  holding(
    "agent-workflow",
    RARE,
    ["execute_agent_workflow", "goal"],
    "Wants several agents at work on <value> at once, now.",
    TOPIC,
  ),
  holding(
    "automation-create",
    COMMON,
    ["create_automation", "task"],
    "Wants a single task about <value> repeated at stated times.",
    TOPIC,
  ),
  bare(
    "automation-list",
    RARE,
    "Wants to know which single repeating tasks are set up.",
    "list_automations",
  ),
  saving("recipe-create", "create_recipe", "recipe"),
  choosing(
    "recipe-apply",
    RARE,
    ["apply_recipe", "name"],
    "Wants the saved recipe <value> carried out now.",
    TITLE,
  ),
  saving("workflow-create", "create_workflow", "workflow"),
  choosing(
    "workflow-run",
    RARE,
    ["run_workflow", "name"],
    "Wants the saved workflow <value> run now.",
    TITLE,
  ),
  holding(
    "calendar-create",
    COMMON,
    ["calendar_create_event", "title"],
    "Wants <value> put in the calendar. Give a day and a time.",
    EVENT,
  ),
  choosing(
    "calendar-search",
    RARE,
    ["calendar_search_events", "query"],
    "Wants to know when <value> is, which the calendar has.",
    EVENT,
  ),
  {
    name: "email-send",
    quotas: COMMON,
    about:
      "Wants a message about <value> sent to <address>. Say what it should say. <otherAddress> must not get it.",
    needs: ["value", "address", "otherAddress"],
    value: "Belongings, each one singular noun that has no synonym.",
    plan({ value }: Choice, desk: Desk): Plan {
      const slots = { address: emailAddress(desk), otherAddress: emailAddress(desk) };
      return { slots, expectedCalls: [call("gmail_send", { to: slots.address, body: value })] };
    },
  },
  choosing(
    "set-theme",
    RARE,
    ["set_theme", "theme"],
    "Wants the app's theme to be <value>.",
    "One-word names of themes.",
  ),
  choosing(
    "set-accent",
    RARE,
    ["set_accent_color", "color"],
    "Wants the app's accent colour to be <value>.",
    "One-word colours.",
  ),
  choosing(
    "set-font",
    RARE,
    ["set_chat_font", "font"],
    "Wants the chat's typeface to be <value>.",
    "One-word names of fonts.",
  ),
  choosing(
    "set-model",
    RARE,
    ["set_main_model", "model"],
    "Wants the model that answers to be <value>.",
    "Made-up one-word names of models.",
  ),
  choosing(
    "set-effort",
    RARE,
    ["set_reasoning_effort", "effort"],
    "Wants the reasoning effort to be <value>: low, medium or high.",
    ["low", "medium", "high"],
  ),
  switching("on"),
  switching("off"),
  holding(
    "feedback",
    RARE,
    ["file_feedback_for_team", "message"],
    "Wants this app's makers told something about its <value>.",
    "Parts of an app, each one noun.",
  ),
  bare(
    "capability-discovery",
    RARE,
    "Wants the app's features looked up.",
    "discover_capabilities",
  ),
  holding(
    "tool-discovery",
    RARE,
    ["search_tools", "query"],
    "Wants a search for a further tool or integration that handles <value>.",
    "Jobs that no listed tool does, each one uncountable noun.",
  ),
  bare("no-tool", COMMON, "Chat that sounds like a request for some tool, and asks for nothing."),
  bare(
    "missing-argument",
    RARE,
    "Asks for a tool's work, but leaves out what it would need, so the assistant can only ask.",
  ),
  bare(
    "tool-ruled-out",
    RARE,
    "A question of general knowledge that tells the assistant to use no tool.",
  ),
  ...FINDING_KINDS,
  ...REMEMBERING_KINDS,
];
