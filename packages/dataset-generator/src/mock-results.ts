import {
  type Dataset,
  hashJson,
  InputError,
  type ToolCall,
  type ToolFixture,
} from "@tallyproof/core";
import { checkKind } from "@tallyproof/core/internal";

/** The tool endpoint's reply. `result` is empty when `error` is set. */
export interface ToolResult {
  readonly result: string;
  readonly error?: string;
}

/** What a tool returns where a case has no fixture for it. `#` stands for an opaque token. */
const STOCK_RESULTS: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ["search_web", "1 result: a general overview, with no figures. https://reference.example/#"],
  ["read_links", "The page is a general overview, and gives no figures."],
  ["create_image", "The image is ready: https://images.example/#.png"],
  ["edit_image", "The edited image is ready: https://images.example/#.png"],
  ["artifacts", "The artifact is ready: https://artifacts.example/#"],
  ["run_code", "The program ran without errors."],
  ["execute_agent_job", "Started job-#. The user will be told when it ends."],
  ["execute_agent_workflow", "The agents have started. The user will be told when they finish."],
  ["get_agent_job_status", "The job is still running."],
  ["list_agent_jobs", "1 job: job-#, finished."],
  ["list_automations", "1 automation: a news summary, every day at 07:00."],
  ["list_workflows", "1 workflow: Weekly review."],
  ["list_schedules", "Weekly review next runs on Friday at 16:00."],
  ["calendar_create_event", "The event is in the calendar."],
  ["calendar_search_events", "1 matching event, next Tuesday at 10:00."],
  ["gmail_send", "The email was sent."],
  ["search_tools", "No further tool is installed for that."],
  [
    "discover_capabilities",
    "The app remembers conversations, searches the web, makes images and pages, runs agents, automations, recipes and workflows, and handles calendar, email and its own appearance.",
  ],
]);

/**
 * What the mock tool server answers to one call of a tool or memory case. It depends on nothing but
 * its arguments, so every validator serves the same and a transcript can be replayed.
 *
 * @param earlierCalls The calls that this case has made before `call`.
 * @throws {@link InputError} `UNKNOWN_CASE` if the dataset has no case `caseId`.
 */
export function mockToolResult(
  dataset: Dataset,
  caseId: string,
  call: ToolCall,
  earlierCalls?: readonly ToolCall[],
): ToolResult {
  checkKind("dataset", dataset, "an object");
  for (const part of ["tools", "toolCases", "memoryCases"] as const) {
    checkKind(`dataset.${part}`, dataset[part], "a list");
  }
  checkKind("caseId", caseId, "text");
  const earlier = checkKind("earlierCalls", earlierCalls ?? [], "a list");
  for (const each of [call, ...earlier]) checkKind("A call", each, "an object");

  const fixtures = fixturesOf(dataset, caseId).filter(({ tool }) => tool === call.name);
  const tool = dataset.tools.find(({ name }) => name === call.name);
  if (!tool) return failure("There is no such tool.");
  if (tool.retrieval) return failure(`${tool.name} is answered from the harness's own memory.`);

  const firstError = fixtures.find(({ failFirst }) => failFirst !== undefined)?.failFirst;
  if (firstError !== undefined && !earlier.some(({ name }) => name === call.name)) {
    return failure(firstError);
  }

  const args = textOf(call.args).toLowerCase();
  const served = fixtures.find(({ needs = "" }) => args.includes(needs.toLowerCase()));
  if (served) return { result: served.result };
  const token = hashJson([caseId, tool.name]).slice(0, 8);
  return { result: STOCK_RESULTS.get(tool.name)?.replace("#", token) ?? "Done." };
}

function fixturesOf(dataset: Dataset, caseId: string): readonly ToolFixture[] {
  const toolCase = dataset.toolCases.find(({ id }) => id === caseId);
  if (toolCase) return toolCase.fixtures ?? [];
  if (dataset.memoryCases.some(({ id }) => id === caseId)) return [];
  const problem = `The dataset has no case ${JSON.stringify(caseId)}`;
  throw new InputError("UNKNOWN_CASE", `${problem}. Pass the id of one of its cases.`);
}

/** The values in a call's arguments. It keeps its own stack, since a harness chooses the depth. */
function textOf(args: unknown): string {
  const pending = [args];
  let text = "";
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === "string" || typeof value === "number") text += `${value}\n`;
    if (typeof value !== "object" || value === null) continue;
    for (const member of Object.values(value)) pending.push(member);
  }
  return text;
}

function failure(error: string): ToolResult {
  return { result: "", error };
}
