import type { StageResult } from "@tallyproof/consensus";
import { groupBy } from "@tallyproof/core/internal";
import type { GradedPatches, MinerView, ProblemResult, StagesRun } from "@tallyproof/patch-tasks";
import { facts, table } from "../terminal/table.js";
import { oneLine, paragraphs, percent, plural } from "../terminal/text.js";
import { firstFew } from "./tasks.js";

/** One agent's run, under the name of its folder. */
export interface AgentRun extends StagesRun {
  readonly agent: string;
}

const scoreText = (score: number | null): string => score?.toFixed(4) ?? "none";
const dollars = (amount: number): string => `$${amount.toFixed(4)}`;
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

export function minerViewText({ score, costUsd, runTimeMs }: MinerView): string {
  return facts([
    ["Score", scoreText(score)],
    ["Inference cost", dollars(costUsd)],
    ["Run time", seconds(runTimeMs)],
  ]);
}

export function agentRunsView(runs: readonly AgentRun[]): string {
  const rows = runs.map(({ agent, status, stages, score, costUsd, runTimeMs }) => [
    agent,
    status === "eliminated" ? `out at ${stages.at(-1)?.name ?? ""}` : status,
    scoreText(score),
    dollars(costUsd),
    seconds(runTimeMs),
  ]);
  return paragraphs(
    ...runs.map(stagesView),
    table(["Agent", "Result", "Consensus score", "Cost", "Run time"], rows),
  );
}

function stagesView({ agent, stages, results }: AgentRun): string {
  const misses = results.map(({ result }) => result).filter(({ solved }) => !solved);
  const reasons = groupBy(misses, (result) => `${result.problemId}: ${whyUnsolved(result)}`);
  return [
    table([agent, "Validators", "Solved by all", "Passes at", "Result"], stages.map(stageRow)),
    ...firstFew([...reasons.keys()].sort()).map((line) => `  ${oneLine(line, 200)}`),
  ].join("\n");
}

function stageRow({ name, status, passAt, problems, agreement }: StageResult): string[] {
  const most = Math.round(agreement.upperBound * problems);
  const finished = agreement.status === "final";
  return [
    name,
    String(agreement.evaluations.length),
    `${finished ? "" : "at most "}${most} of ${problems}`,
    passAt === 0 ? "-" : percent(passAt),
    finished ? status : "stopped early",
  ];
}

function whyUnsolved(result: ProblemResult): string {
  const lastWords = result.reason === "agent-crash" && result.logs.agent.trim().split("\n").at(-1);
  return [result.explanation, lastWords, undoneText(result)].filter(Boolean).join(" ");
}

function undoneText({ undone }: ProblemResult): string {
  const changes = undone.map(({ path, action }) => `${path} ${action}`);
  return changes.length === 0 ? "" : `Protected: ${firstFew(changes).join(", ")}.`;
}

export function gradedPatchesView(graded: GradedPatches): string {
  const { results, solved, total, score, unknownIds } = graded;
  const rows = results.map((result) => [
    result.problemId,
    result.reason,
    scoreText(result.score),
    oneLine(`${result.explanation} ${undoneText(result)}`, 160),
  ]);
  return paragraphs(
    table(["Task", "Result", "Score", "Why"], rows),
    unknownIds.length > 0 &&
      oneLine(`Left out, since no task has their id: ${firstFew(unknownIds).join(", ")}.`),
    `Solved ${solved} of ${plural(total, "task")}: ${scoreText(score)}.`,
  );
}
