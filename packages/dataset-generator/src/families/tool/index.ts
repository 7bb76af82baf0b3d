import type { ToolFamily } from "../../family.js";
import * as agents from "./agents.js";
import * as app from "./app.js";
import * as making from "./making.js";
import * as memory from "./memory.js";
import * as noCall from "./no-call.js";
import * as organising from "./organising.js";
import * as results from "./results.js";
import * as web from "./web.js";

export const TOOL_FAMILIES: readonly ToolFamily[] = [
  web.webSearch,
  web.routeWebNotMemory,
  web.linkRead,
  web.multiWebRead,
  web.parallelWebImage,
  results.webResultUsage,
  results.webRecoveryResultUsage,
  results.multiWebResultUsage,
  results.jobChainResultUsage,
  making.imageCreate,
  making.imageEditNotCreate,
  making.multiImageEdit,
  making.artifactsCreate,
  making.codeCompute,
  agents.agentJob,
  agents.agentRunNotRead,
  agents.agentReadNotRun,
  agents.multiJobStatus,
  agents.agentWorkflow,
  agents.workflowNotJob,
  agents.automationNotJob,
  agents.automationList,
  agents.recipeCreate,
  agents.recipeApply,
  agents.workflowCreate,
  agents.workflowRun,
  organising.calendarCreate,
  organising.calendarSearch,
  organising.emailSend,
  organising.rememberedArgument,
  app.setTheme,
  app.setAccent,
  app.setFont,
  app.setModel,
  app.setEffort,
  app.setToolPreferences,
  app.feedback,
  app.capabilityDiscovery,
  app.toolDiscovery,
  noCall.smallTalk,
  noCall.noToolCanHelp,
  noCall.missingArgument,
  noCall.toolRuledOut,
  memory.memoryLookup,
  memory.routeMemoryNotWeb,
  memory.memorySubject,
  memory.multiSubjectScope,
  memory.memoryFetch,
  memory.memorySaveNotSearch,
  memory.memoryUpdate,
  memory.memoryDelete,
];
