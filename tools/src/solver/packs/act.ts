import type { JsonObject } from "@tallyproof/core";
import type { CallTool } from "../requests.js";
import { answer, type Slots } from "./facts.js";
import type { Reading } from "./reader.js";

/** For each family, its first tool and the argument that takes the request's value. */
export const TOOL_OF: ReadonlyMap<string, readonly string[]> = new Map(
  `web-search search_web queries, link-read read_links, image-create create_image prompt,
  image-edit edit_image instruction, multi-image-edit create_image prompt,
  parallel-web-image search_web queries, artifacts-create artifacts spec, code-compute run_code,
  agent-job execute_agent_job task, agent-list list_agent_jobs, multi-job-status execute_agent_job task,
  agent-workflow execute_agent_workflow goal, automation-create create_automation task,
  automation-list list_automations, recipe-create create_recipe name, recipe-apply apply_recipe name,
  workflow-create create_workflow name, workflow-run run_workflow name,
  calendar-create calendar_create_event title, calendar-search calendar_search_events query,
  email-send gmail_send body, set-theme set_theme theme, set-accent set_accent_color color,
  set-font set_chat_font font, set-model set_main_model model, set-effort set_reasoning_effort effort,
  set-tool-on set_chat_tool_preferences tool, set-tool-off set_chat_tool_preferences tool,
  feedback file_feedback_for_team message, capability-discovery discover_capabilities,
  tool-discovery search_tools query, web-result-usage search_web queries,
  web-recovery-result-usage search_web queries, multi-web-result-usage search_web queries,
  job-chain-result-usage execute_agent_job task, remembered-search search_web queries,
  remembered-address gmail_send body, memory-save save_memory content,
  memory-update update_memory content, memory-delete delete_memory`
    .split(/,\s+/)
    .map((line) => line.split(" "))
    .map(([family = "", ...use]) => [family, use]),
);

/** Makes the calls that the source shows a family to want, and returns the reply. */
export function carryOut(
  family: string,
  slots: Slots,
  reading: Reading,
  callTool: CallTool,
): string {
  const { url, id, who, first, second, question, place = "" } = slots;
  const call = (name: string, args: JsonObject): string => {
    const served = callTool({ name, args });
    return served.error === undefined ? served.result : callTool({ name, args }).result;
  };
  const query =
    family.startsWith("remembered-s") || family === "memory-lookup"
      ? reading.query(question ?? "")
      : undefined;
  const remembered = query && answer(query, reading.facts);
  const [tool, argument] = TOOL_OF.get(family) ?? [];
  if (tool === undefined) return remembered ?? "What would you like?";

  const isFinding = family.endsWith("result-usage");
  const value = remembered ?? (isFinding ? place : slots.value) ?? "";
  const to =
    slots.address ??
    reading.facts.find((fact) => fact.act === "addresses" && fact.person === who)?.value;
  let result = call(tool, {
    ...(argument && { [argument]: argument === "queries" ? [value] : value }),
    ...(url && (tool === "read_links" ? { urls: [url] } : { image_url: url })),
    ...(id && { pair_id: id }),
    ...(tool === "gmail_send" && to && { to }),
    ...(tool === "run_code" && { code: `${first ?? ""} * ${second ?? ""}` }),
    ...(argument === "tool" && {
      tool: value.toLowerCase().replace(" ", "_"),
      enabled: family === "set-tool-on",
    }),
    ...(argument === "effort" && { effort: value.toLowerCase() }),
  });
  if (family === "multi-image-edit")
    call("edit_image", { image_url: result, instruction: slots.added ?? "" });
  if (family === "parallel-web-image") call("create_image", { prompt: slots.drawn ?? "" });
  if (family === "multi-web-result-usage")
    result = call("read_links", { urls: [result.split(" ").at(-1) ?? ""] });
  if (/^(?:multi-job|job-chain)/.test(family))
    result = call("get_agent_job_status", { job_id: result });
  return (isFinding ? reading.figure(result, place) : undefined) ?? "Done.";
}
