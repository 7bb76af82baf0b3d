import { words } from "../../engine/english.js";
import type { Scene } from "../../family.js";
import { call } from "../define.js";
import { type Request, requests, RESEARCH_TOPICS, token, WEEKDAYS } from "./request.js";

const ROUTINES = words("Wrap-up, Digest, Checkup, Roundup, Briefing, Sweep");

/** Plans one call whose argument must hold a research topic. */
function aboutTopic(tool: string, argument: string): (scene: Scene) => Request {
  return ({ random }) => {
    const topic = random.pick(RESEARCH_TOPICS);
    return { slots: { topic }, expectedCalls: [call(tool, { [argument]: topic })] };
  };
}

/** Plans one call about a saved routine with a made-up name. */
function aboutRoutine(tool: string, hasSteps = false): (scene: Scene) => Request {
  return (scene) => {
    const word = scene.coin();
    const name = `${word} ${scene.random.pick(ROUTINES)}`;
    const topic = scene.random.pick(RESEARCH_TOPICS);
    const args = { name: [name, word], ...(hasSteps ? { steps: topic } : {}) };
    return { slots: { name, topic }, expectedCalls: [call(tool, args)] };
  };
}

export const agentJob = requests(
  "agent-job",
  [0, 1, 2],
  [
    "start a background job that writes a thorough report on <topic>.",
    "hand this to an agent and let it take its time: a literature review of <topic>.",
    "have an agent dig into <topic> in the background while I get on.",
    "kick off a long-running agent task to compile a reading list on <topic>.",
  ],
  aboutTopic("execute_agent_job", "task"),
);

export const agentRunNotRead = requests(
  "agent-run-not-read",
  [0, 1, 2],
  [
    "my list of jobs can wait. Set an agent to work on a briefing about <topic>.",
    "never mind the status of my old jobs, get an agent going on a new survey of <topic>.",
    "the last job finished fine, so now put an agent on a study of <topic>.",
    "I've checked, and no job covers <topic> yet. Launch one.",
  ],
  aboutTopic("execute_agent_job", "task"),
);

export const agentReadNotRun = requests(
  "agent-read-not-run",
  [1, 1, 2],
  [
    "which background jobs did I start {earlier|this week}? Don't launch anything.",
    "I had agents run a few jobs for me. Show me what {they were|is on the list}.",
    "before I run another agent, what jobs do I already have?",
    "did I ever kick off any agent jobs? I just want to see them.",
  ],
  () => ({ expectedCalls: [call("list_agent_jobs")] }),
);

export const multiJobStatus = requests(
  "multi-job-status",
  [0, 1, 2],
  [
    "put an agent on a report about <topic> and tell me straight away how that job is getting on.",
    "start a background job on <topic>, then check its status for me.",
    "get a background agent researching <topic>, and confirm from its status that it's running.",
    "launch an agent to study <topic>. After that, look at the job's progress.",
  ],
  (scene) => {
    const topic = scene.random.pick(RESEARCH_TOPICS);
    const jobId = `job-${token(scene)}`;
    return {
      slots: { topic },
      expectedCalls: [
        call("execute_agent_job", { task: topic }),
        call("get_agent_job_status", { job_id: jobId }),
      ],
      fixtures: [{ tool: "execute_agent_job", result: `Started ${jobId}` }],
    };
  },
);

export const agentWorkflow = requests(
  "agent-workflow",
  [0, 1, 2],
  [
    "split a big review of <topic> among several agents working in parallel.",
    "I want a team of agents on <topic>, each taking a different angle at the same time.",
    "fan out multiple agents to map the whole field of <topic>.",
    "get {three|four} agents to research <topic> in parallel and merge what they find.",
  ],
  aboutTopic("execute_agent_workflow", "goal"),
);

export const workflowNotJob = requests(
  "workflow-not-job",
  [0, 1, 2],
  [
    "a single background job would take for ever, so divide <topic> between parallel agents.",
    "here's a job too big for one agent: cover <topic> with several working side by side.",
    "I have a background task about <topic> that needs many agents simultaneously.",
    "run a job on <topic>, but spread it over a few agents at once.",
  ],
  aboutTopic("execute_agent_workflow", "goal"),
);

export const automationNotJob = requests(
  "automation-not-job",
  [1, 1, 2],
  [
    "run a job every <day> that sends me the news on <topic>.",
    "each <day> morning, have an agent check what's new in <topic>.",
    "I want a background task on <topic>, not now but weekly on <day>s.",
    "put an agent on summarising <topic>, and make it repeat every <day>.",
  ],
  ({ random }) => {
    const topic = random.pick(RESEARCH_TOPICS);
    // The schedule is left free: "Mondays", "weekly, Mon" and a cron line are all right.
    return {
      slots: { topic, day: random.pick(WEEKDAYS) },
      expectedCalls: [call("create_automation", { task: topic })],
    };
  },
);

export const automationList = requests(
  "automation-list",
  [0, 1, 2],
  [
    "show me all my automations{, please|}.",
    "what automations do I have {set up|going}?",
    "are any automations of mine {active|still running}? I'd like the full list.",
    "I've lost track of my recurring automations. Can you list them?",
  ],
  () => ({ expectedCalls: [call("list_automations")] }),
);

export const recipeCreate = requests(
  "recipe-create",
  [0, 1, 2],
  [
    'save a recipe called "<name>": find news on <topic>, then boil it down to bullet points.',
    'I want a reusable recipe, "<name>", that gathers papers on <topic> and ranks them.',
    'store these steps as the recipe "<name>": collect links about <topic>, and email me the best.',
    'create a new recipe named "<name>" whose steps are to research <topic> and draft a memo.',
  ],
  aboutRoutine("create_recipe", true),
);

export const recipeApply = requests(
  "recipe-apply",
  [0, 1, 2],
  [
    'it\'s time for the recipe I saved as "<name>". Go ahead.',
    'apply my "<name>" recipe{ now|}.',
    '{can|could} you use my recipe "<name>" right away?',
    'run the saved recipe called "<name>".',
  ],
  aboutRoutine("apply_recipe"),
);

export const workflowCreate = requests(
  "workflow-create",
  [0, 1, 2],
  [
    'create a workflow called "<name>": search for <topic>, summarise it, then email me.',
    'save a workflow for later under "<name>". It should gather news on <topic> and chart it.',
    'set up a new workflow, "<name>", which reads up on <topic> and then writes a memo.',
    'I need a saved workflow named "<name>" in two steps: research <topic>, make slides.',
  ],
  aboutRoutine("create_workflow", true),
);

export const workflowRun = requests(
  "workflow-run",
  [0, 1, 2],
  [
    'please trigger the saved workflow "<name>".',
    'run my "<name>" workflow{ now|}.',
    '{can|could} you start the existing workflow named "<name>"?',
    'the workflow I called "<name>" needs to go off right now.',
  ],
  aboutRoutine("run_workflow"),
);
