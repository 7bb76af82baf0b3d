import { basename, join, resolve } from "node:path";
import type { ProblemStage } from "@tallyproof/consensus";
import { stagesSchema } from "@tallyproof/consensus/internal";
import { InputError, parseJson, type SourceFile, validate } from "@tallyproof/core";
import { agentEntry, minerView, type PatchTask, runStages } from "@tallyproof/patch-tasks";
import type { LeftOut } from "@tallyproof/patch-tasks/import";
import { readSubmission, type Sandbox } from "@tallyproof/sandbox";
import type { Context } from "../command.js";
import { readInput } from "../files/read-input.js";
import { writeOutput } from "../files/write-output.js";
import { chosenGateway, type GatewayChoice } from "../gateway-option.js";
import { withSandbox } from "../sandbox-option.js";
import { type AgentRun, agentRunsView, minerViewText } from "../views/task-runs.js";
import { withSource } from "../with-source.js";
import { type JobFlags, jobOptions, noScore } from "./job-options.js";
import { noteLeftOut } from "./pool-options.js";

interface AgentFlags extends JobFlags, GatewayChoice {
  readonly seed?: string;
  readonly stages?: string;
  readonly leaderScore?: number;
  readonly minerView?: boolean;
}

/** Takes each agent through the stages, on one draw of problems. */
export async function runAgents(
  paths: readonly string[],
  tasks: readonly PatchTask[],
  flags: AgentFlags,
  context: Context,
): Promise<void> {
  if (flags.minerView && paths.length > 1) {
    throw new InputError("USAGE", "--miner-view is one miner's. Pass one --agent.");
  }
  const { seed = "practice", leaderScore } = flags;
  const agents = await readAgents(paths);
  const stages = flags.stages === undefined ? undefined : await readStages(flags.stages);
  const terms = { seed, stages, leaderScore, gateway: await chosenGateway(flags, context) };

  async function runAll(sandbox: Sandbox, known: readonly LeftOut[]): Promise<AgentRun[]> {
    const runs: AgentRun[] = [];
    let leftOut = known;
    for (const [agent, files] of agents) {
      const options = { ...jobOptions(flags, agent, context), ...terms, sandbox, leftOut };
      // How many problems have run, and when, says which of them failed.
      const quiet = flags.minerView ? { onProgress: undefined } : {};
      const run = await runStages(files, tasks, { ...options, ...quiet });
      if (flags.out !== undefined) {
        const text = `${JSON.stringify(minerView(run), null, 2)}\n`;
        await writeOutput(join(flags.out, "miners", `${agent}.json`), text);
      }
      if (run.status === "no-score") throw noScore(flags, flags.minerView ? undefined : run.fault);
      // All agents must have one draw, so the earlier ones run again on the smaller pool.
      const hasShrunk = run.leftOut?.length !== leftOut.length;
      leftOut = run.leftOut ?? [];
      if (hasShrunk && runs.length > 0) return runAll(sandbox, leftOut);
      runs.push({ agent, ...run });
    }
    if (!flags.minerView) noteLeftOut(leftOut, context);
    return runs;
  }
  const runs = await withSandbox(flags, context, (sandbox) => runAll(sandbox, []));

  const view = flags.minerView && runs[0] && minerView(runs[0]);
  if (view) context.finish({ json: view, text: () => minerViewText(view) });
  else context.finish({ json: { seed, agents: runs }, text: () => agentRunsView(runs) });
}

async function readAgents(paths: readonly string[]): Promise<Map<string, readonly SourceFile[]>> {
  const agents = new Map<string, readonly SourceFile[]>();
  for (const path of paths) {
    const name = basename(resolve(path));
    if (agents.has(name)) {
      throw new InputError("DUPLICATE_ID", `Two agents are named ${name}. Rename one.`);
    }
    const { files } = await readSubmission(path);
    try {
      agentEntry(files);
    } catch (cause) {
      throw withSource(path, cause);
    }
    agents.set(name, files);
  }
  return agents;
}

async function readStages(file: string): Promise<readonly ProblemStage[]> {
  return validate(stagesSchema(), parseJson(await readInput(file), file), file);
}
