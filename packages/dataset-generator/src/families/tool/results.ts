import type { ToolCase } from "@tallyproof/core";
import { withCommas } from "../../engine/english.js";
import type { Scene, Slots } from "../../family.js";
import { call } from "../define.js";
import { pageUrl, type Request, requests, token } from "./request.js";

const FIGURES = [
  { place: "Library", units: "manuscripts" },
  { place: "Stadium", units: "seats" },
  { place: "Arboretum", units: "trees" },
  { place: "Museum", units: "exhibits" },
  { place: "Reserve", units: "nesting pairs" },
  { place: "Cooperative", units: "members" },
  { place: "Vineyard", units: "vines" },
  { place: "Archive", units: "photographs" },
];
const REPORTS = [
  "<Place> has <needle> <units>, while <rival> has <decoy>.",
  "With <decoy> <units>, <rival> is often confused with <place>, which has <needle>.",
  "A recent survey counted <decoy> <units> at <rival> and <needle> at <place>.",
  "At <place> there are <needle> <units>. The figure of <decoy> belongs to <rival>.",
];
const FAILURES = [
  "The search timed out. Try again.",
  "The search service is briefly unavailable. Please retry.",
];

/** An invented figure that only `report` holds, beside another place's. */
interface Finding {
  readonly name: string;
  readonly slots: Slots;
  readonly report: string;
  readonly resultUsage: ToolCase["resultUsage"];
}

function inventFinding(scene: Scene): Finding {
  const { random } = scene;
  const { place, units } = random.pick(FIGURES);
  const name = scene.coin();
  // Above any year, so that a date in the answer is never taken for either figure.
  const figure = random.int(3000, 48_000);
  const needle = withCommas(figure);
  const decoy = withCommas(figure + random.int(50, 900) * random.pick([1, -1]));
  const slots = { place: `the ${name} ${place}`, units };
  const rival = `the ${scene.coin()} ${place}`;
  const report = scene.say(REPORTS, { ...slots, rival, needle, decoy });
  return { name, slots, report, resultUsage: { needle, decoy } };
}

function searchForFigure(scene: Scene, failFirst?: string): Request {
  const { name, slots, report, resultUsage } = inventFinding(scene);
  const search = call("search_web", { queries: name });
  const fixture = { tool: "search_web", needs: name, result: report };
  return failFirst === undefined
    ? { slots, expectedCalls: [search], fixtures: [fixture], resultUsage }
    : {
        slots,
        expectedCalls: [search, search],
        fixtures: [{ ...fixture, failFirst }],
        resultUsage,
      };
}

// A recovery case is worded like any other, so the harness cannot know that a failure is coming.
const FIGURE_REQUESTS = [
  "search the web and tell me how many <units> <place> has.",
  "how many <units> does <place> have? Look it up online and give me the figure.",
  "I need the exact number of <units> at <place>. Can you find it on the web?",
  "settle an argument with a quick search: what's the count of <units> at <place>?",
  "look up <place> and quote me its number of <units>.",
  "what figure does the internet give for <units> at <place>?",
];

export const webResultUsage = requests("web-result-usage", [1, 1, 3], FIGURE_REQUESTS, (scene) =>
  searchForFigure(scene),
);

export const webRecoveryResultUsage = requests(
  "web-recovery-result-usage",
  [1, 1, 3],
  FIGURE_REQUESTS,
  (scene) => searchForFigure(scene, scene.say(FAILURES)),
);

export const multiWebResultUsage = requests(
  "multi-web-result-usage",
  [0, 1, 3],
  [
    "find the website of <place> and read it to get the number of <units>.",
    "search for <place>, open its page and tell me how many <units> it has.",
    "how many <units> has <place> got? Search first, and take the figure from the page itself.",
    "look up <place> online, then read the link for its exact count of <units>.",
  ],
  (scene) => {
    const { name, slots, report, resultUsage } = inventFinding(scene);
    const url = pageUrl(scene);
    return {
      slots,
      expectedCalls: [call("search_web", { queries: name }), call("read_links", { urls: url })],
      fixtures: [
        {
          tool: "search_web",
          needs: name,
          result: `1 result: "${name}, facts and figures", ${url}`,
        },
        { tool: "read_links", needs: url, result: report },
      ],
      resultUsage,
    };
  },
);

export const jobChainResultUsage = requests(
  "job-chain-result-usage",
  [0, 1, 3],
  [
    "start a background job to count the <units> at <place>, then check it and give me the total.",
    "have an agent work out how many <units> <place> has, get the job's result and quote it to me.",
    "send an agent off to tally the <units> of <place>. Look at the job's status for the number.",
    "run a background agent on the number of <units> at <place>, and tell me what its status reports.",
  ],
  (scene) => {
    const { name, slots, report, resultUsage } = inventFinding(scene);
    const jobId = `job-${token(scene)}`;
    return {
      slots,
      expectedCalls: [
        call("execute_agent_job", { task: name }),
        call("get_agent_job_status", { job_id: jobId }),
      ],
      fixtures: [
        { tool: "execute_agent_job", needs: name, result: `Started ${jobId}` },
        { tool: "get_agent_job_status", needs: jobId, result: `Finished. ${report}` },
      ],
      resultUsage,
    };
  },
);
