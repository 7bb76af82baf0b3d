import { randomUUID } from "node:crypto";
import { type Fault, InputError, type ModelUsage, type SourceFile } from "@tallyproof/core";
import { type Gateway, type GatewayOptions, startGateway } from "@tallyproof/gateway";
import type { CommandResult, Listeners } from "@tallyproof/sandbox";
import { MAX_PATCH_BYTES } from "../grade/patch-text.js";
import type { PatchTask } from "../task/task.js";
import {
  GIT_ENVIRONMENT,
  inFreshWorkspace,
  logTail,
  mustSucceed,
  type TaskOptions,
} from "../task/workspace.js";
import { agentCommand, type AgentEntry, agentEntry } from "./agent-command.js";
import { startHistory } from "./agent-tree.js";

/** Where an agent runs, and what it may use. */
export interface AgentOptions extends TaskOptions {
  /** The frozen model. Its budget is for each problem. Without it the agent has no model. */
  readonly gateway?: GatewayOptions;
}

/** What an agent returned, and what that took. */
export interface AgentRun {
  readonly patch: Uint8Array;
  readonly log: string;
  readonly runTimeMs: number;
  readonly usage?: ModelUsage;
  readonly fault?: Fault;
}

const AGENT_FOLDER = "/agent";

/** Gives an agent a task's statement and work tree, and nothing else of the task. */
export async function runAgent(
  task: PatchTask,
  agent: readonly SourceFile[],
  options: AgentOptions,
): Promise<AgentRun> {
  const nothing = { patch: new Uint8Array(), log: "", runTimeMs: 0 };
  let entry: AgentEntry;
  try {
    entry = agentEntry(agent);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      ...nothing,
      fault: { owner: "submission", code: "bad-agent", message: error.message },
    };
  }
  if (!options.gateway) return runOf(await execute(task, agent, entry, options));

  const gateway = await startGateway({ ...options.gateway, signal: options.signal });
  // An outage ends the agent early. The gateway's record then says why.
  const signal = AbortSignal.any([gateway.outage, ...(options.signal ? [options.signal] : [])]);
  const [ending] = await Promise.allSettled([
    execute(task, agent, entry, { ...options, signal }, gateway),
  ]);
  const { usage, outage } = await gateway.close();
  options.signal?.throwIfAborted();
  if (outage) return { ...nothing, usage, fault: outage };
  if (ending.status === "rejected") throw ending.reason;
  return { ...runOf(ending.value), usage };
}

function execute(
  task: PatchTask,
  agent: readonly SourceFile[],
  entry: AgentEntry,
  options: AgentOptions,
  gateway?: Gateway,
): Promise<CommandResult> {
  const { signal } = options;
  const launch = {
    ...options,
    phase: "agent",
    folders: [AGENT_FOLDER],
    reach: gateway && { gateway: gateway.url },
    env: (reach: Listeners) => ({
      ...gateway?.environment(reach.gateway),
      ...(gateway?.ridgesEnvironment(reach.gateway) ?? withoutModel()),
      AGENT_TIMEOUT: String(task.settings.agentTimeoutMs / 1000),
    }),
  } as const;
  return inFreshWorkspace(task, launch, async (workspace) => {
    await startHistory(workspace, task, signal);
    if (entry.kind === "python") {
      // Asked beforehand: an agent could exit as a missing program does, to void a bad run.
      const found = await workspace.exec(["sh", "-c", "command -v python3"], { signal });
      mustSucceed(found, `Finding python3 for the agent in task ${task.id}`);
    }
    await workspace.copyIn(AGENT_FOLDER, agent);
    const folder = workspace.path(AGENT_FOLDER);
    return workspace.exec(agentCommand(entry, agent, folder), {
      stdin: requestOf(task, options),
      env: { ...GIT_ENVIRONMENT, AGENT_DIR: folder },
      timeoutMs: task.settings.agentTimeoutMs,
      // As much again for what it logs.
      maxOutputBytes: 2 * MAX_PATCH_BYTES,
      signal,
    });
  });
}

/** Ridges always sets these, so its agents read them unguarded. No host has a name in `.invalid`. */
function withoutModel(): Record<string, string> {
  return {
    EVALUATION_RUN_ID: randomUUID(),
    RIDGES_MAX_COST_USD: "0",
    SANDBOX_PROXY_URL: "http://no-model.invalid",
  };
}

function requestOf(task: PatchTask, { gateway }: AgentOptions): string {
  const { tokens, requests, costUsd } = gateway?.budget ?? {};
  const seconds = task.settings.agentTimeoutMs / 1000;
  const budget = { seconds, tokens, requests, cost_usd: costUsd };
  return JSON.stringify({ problem_statement: task.statement, budget });
}

function runOf({ stdout, stderr, exitCode, durationMs, fault }: CommandResult): AgentRun {
  const run = { patch: stdout, log: logTail(stderr), runTimeMs: Math.round(durationMs) };
  if (!fault && exitCode === 0) return run;
  const code = `agent-${fault?.code ?? "crash"}`;
  const message = fault?.message ?? `The agent ended with code ${exitCode}.`;
  return { ...run, fault: { owner: "submission", code, message } };
}
