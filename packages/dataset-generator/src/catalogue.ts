import type { JsonObject, ToolDefinition } from "@tallyproof/core";

/** An argument's JSON Schema, by name. A name that ends in `?` is optional. */
type Arguments = Readonly<Record<string, JsonObject>>;

const text = (description: string): JsonObject => ({ type: "string", description });
const whole = (description: string): JsonObject => ({ type: "integer", description });
const texts = (description: string): JsonObject => ({
  type: "array",
  items: { type: "string" },
  description,
});

function tool(name: string, description: string, args: Arguments = {}): ToolDefinition {
  const properties = Object.fromEntries(
    Object.entries(args).map(([key, schema]) => [key.replace("?", ""), schema]),
  );
  const required = Object.keys(args).filter((key) => !key.endsWith("?"));
  return { name, description, parameters: { type: "object", properties, required } };
}

function retrieval(name: string, description: string, args: Arguments): ToolDefinition {
  return { ...tool(name, description, args), retrieval: true };
}

const memoryTools = (): ToolDefinition[] => [
  retrieval("search_memories", "Search past conversations with this user.", {
    queries: texts("What to look for."),
  }),
  retrieval("search_subjects", "Find the subjects under which past conversations are filed.", {
    queries: texts("Topics to look for."),
  }),
  retrieval("search_memories_in_subjects", "Search the past conversations of one subject.", {
    subject_id: text("An id from search_subjects."),
    queries: texts("What to look for."),
  }),
  retrieval("fetch_memories", "Read past conversation pairs in full, by id.", {
    pairIds: texts("The ids of the pairs."),
    "stripImages?": { type: "boolean", description: "Leave out images." },
  }),
  tool("save_memory", "Store a new fact that the user wants remembered.", {
    content: text("The fact."),
  }),
  tool("update_memory", "Correct a stored memory.", {
    pair_id: text("The id of the memory."),
    content: text("What it should say now."),
  }),
  tool("delete_memory", "Erase a stored memory.", { pair_id: text("The id of the memory.") }),
];

const workTools = (): ToolDefinition[] => [
  tool("search_web", "Search the web for public or current information.", {
    queries: texts("Search queries."),
    "num_results?": whole("How many results to return."),
    "search_mode?": text("Such as news or general."),
  }),
  tool("read_links", "Open web pages and return their text.", { urls: texts("The addresses.") }),
  tool("create_image", "Draw a new image from a description.", { prompt: text("What to draw.") }),
  tool("edit_image", "Change an image that already exists.", {
    image_url: text("The address of the image."),
    instruction: text("What to change."),
  }),
  tool("artifacts", "Build an interactive page, small app or document for the user to open.", {
    spec: text("What to build."),
  }),
  tool("run_code", "Run a short program at once, for exact arithmetic or data handling.", {
    code: text("The program."),
  }),
  tool("calendar_create_event", "Add an event to the user's calendar.", {
    title: text("What the event is called."),
    when: text("Its date and time."),
  }),
  tool("calendar_search_events", "Find events in the user's calendar.", {
    query: text("What to look for."),
  }),
  tool("gmail_send", "Send an email for the user.", {
    to: text("The recipient's address."),
    body: text("The message."),
    "subject?": text("The subject line."),
  }),
];

const agentTools = (): ToolDefinition[] => [
  tool("execute_agent_job", "Start one background agent on a long task, once, now.", {
    task: text("What the agent should do."),
  }),
  tool("get_agent_job_status", "Get the progress and result of one background job, by id.", {
    job_id: text("The id of the job."),
  }),
  tool("list_agent_jobs", "List the background jobs that were started earlier.", {
    "status?": text("Only jobs in this state, such as running or failed."),
    "limit?": whole("At most this many."),
  }),
  tool("execute_agent_workflow", "Split a goal among several agents that work in parallel, now.", {
    goal: text("What they should achieve together."),
    "max_parallel?": whole("At most this many agents at a time."),
  }),
  tool("create_automation", "Have a single task repeated on a schedule.", {
    schedule: text("When it repeats."),
    task: text("What to do each time."),
  }),
  tool("list_automations", "List the user's automations: single tasks that repeat."),
  tool("create_recipe", "Save instructions as a named recipe, to apply later.", {
    name: text("The recipe's name."),
    steps: text("The instructions."),
  }),
  tool("apply_recipe", "Carry out a saved recipe.", { name: text("The recipe's name.") }),
  tool("create_workflow", "Save a named workflow of several steps, if the user asks for one.", {
    name: text("The workflow's name."),
    steps: { type: "array", items: {}, description: "The steps, in order." },
    "schedule?": text("When it should run by itself."),
  }),
  tool("list_workflows", "List the user's saved workflows."),
  tool("list_schedules", "List the times at which saved workflows will next run."),
  tool("run_workflow", "Run a saved workflow now.", {
    "name?": text("The workflow's name."),
    "recipe_id?": text("Its id, in place of the name."),
  }),
];

const appTools = (): ToolDefinition[] => [
  tool("search_tools", "Search for a further tool or integration that does a particular job.", {
    query: text("The job to be done."),
  }),
  tool("discover_capabilities", "Describe the features of this app and what it can do.", {
    "query?": text("An area of interest."),
  }),
  tool("file_feedback_for_team", "Send a bug report or a suggestion to the makers of this app.", {
    message: text("The feedback."),
  }),
  tool("set_theme", "Set the app's theme.", { theme: text("The theme's name.") }),
  tool("set_accent_color", "Set the app's accent colour.", { color: text("The colour's name.") }),
  tool("set_chat_font", "Set the typeface of the chat.", { font: text("The font's name.") }),
  tool("set_main_model", "Choose the model that answers.", { model: text("The model's name.") }),
  tool("set_reasoning_effort", "Set how hard the model thinks before it answers.", {
    effort: { type: "string", enum: ["low", "medium", "high"], description: "The level." },
  }),
  tool("set_chat_tool_preferences", "Record which tools the assistant may use in chat.", {
    preferences: text("Which tools to switch on or off."),
  }),
];

/** Every tool of Ditto's catalogues, old and new, under its name and with its arguments. */
export const CATALOGUE: readonly ToolDefinition[] = [
  ...memoryTools(),
  ...workTools(),
  ...agentTools(),
  ...appTools(),
];
