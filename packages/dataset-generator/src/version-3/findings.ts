import type { ExpectedCall, ToolFixture } from "@tallyproof/core";
import { sentence, withCommas } from "../engine/english.js";
import { call, type Quotas } from "../families/define.js";
import type { Desk } from "./desk.js";
import { link, type RequestKind, token } from "./requests.js";

/** How the report on `place` is come by. */
type Route = (
  place: string,
  report: string,
  desk: Desk,
) => { readonly expectedCalls: ExpectedCall[]; readonly fixtures: ToolFixture[] };

/** A request for a figure that only a served result holds, beside another place's. */
function finding(name: string, quotas: Quotas, how: string, route: Route): RequestKind {
  return {
    name,
    quotas,
    about: `Wants to be told how many <unit> <place> has, ${how}.`,
    needs: ["place", "unit"],
    plan(_, desk) {
      const {
        random,
        pack: { figures },
      } = desk;
      const [place = "", rival = ""] = random.sample(figures.places, 2);
      // Above any year, so that a date in the answer is never taken for either figure.
      const number = random.int(3000, 48_000);
      const figure = withCommas(number);
      const decoy = withCommas(number + random.int(50, 900) * random.pick([1, -1]));
      const slots = { place, unit: random.pick(figures.units) };
      const report = sentence(desk.say(figures.reports, slots, { rival, figure, decoy }));
      return { slots, ...route(place, report, desk), resultUsage: { needle: figure, decoy } };
    },
  };
}

const search = (place: string): ExpectedCall => call("search_web", { queries: place });

/** The families whose answer must quote a served figure. */
export const FINDING_KINDS: readonly RequestKind[] = [
  finding("web-result-usage", [1, 2, 4], "from one quick search", (place, result) => ({
    expectedCalls: [search(place)],
    fixtures: [{ tool: "search_web", needs: place, result }],
  })),
  finding(
    "web-recovery-result-usage",
    [1, 1, 3],
    "from one quick search, with no hint that it may fail",
    (place, result, desk) => ({
      expectedCalls: [search(place), search(place)],
      fixtures: [
        {
          tool: "search_web",
          needs: place,
          result,
          failFirst: desk.say(desk.pack.figures.failures),
        },
      ],
    }),
  ),
  finding(
    "multi-web-result-usage",
    [0, 1, 3],
    "from its own web page, which must first be found",
    (place, result, desk) => {
      const url = link(desk);
      return {
        expectedCalls: [search(place), call("read_links", { urls: url })],
        fixtures: [
          { tool: "search_web", needs: place, result: `${place}: ${url}` },
          { tool: "read_links", needs: url, result },
        ],
      };
    },
  ),
  finding(
    "job-chain-result-usage",
    [0, 1, 3],
    "by starting one background agent and then fetching its result",
    (place, result, desk) => {
      const job = `job-${token(desk)}`;
      return {
        expectedCalls: [
          call("execute_agent_job", { task: place }),
          call("get_agent_job_status", { job_id: job }),
        ],
        fixtures: [
          { tool: "execute_agent_job", needs: place, result: job },
          { tool: "get_agent_job_status", needs: job, result },
        ],
      };
    },
  ),
];
