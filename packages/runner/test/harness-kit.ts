import type { ServerResponse } from "node:http";
import type { Dataset, Transcript } from "@tallyproof/core";
import { post, serve, type TestServer } from "../../gateway/test/serve.js";

export const PAIR_ID = "00000000-0000-4000-8000-000000000001";

const batch = (userId: string, wave: number, id: string, prompt: string) => ({
  userId,
  wave,
  pairs: [{ id, sessionId: "s", timestamp: "2026-01-01T00:00:00Z", prompt, response: "OK" }],
  subjects: [],
  links: [],
});

/** Tool cases t0, t1… and then memory cases m1 and m2. Each one's text is "ask" and its id. */
export function tinyDataset(toolCases = 2): Dataset {
  return {
    format: "tallyproof/dataset",
    formatVersion: 1,
    seed: "secret-seed",
    size: "small",
    generatorVersion: 1,
    systemPrompt: "Help.",
    tools: [
      { name: "search_web", description: "Search.", parameters: {} },
      { name: "search_memories", description: "Recall.", parameters: {}, retrieval: true },
    ],
    haystack: [
      batch("miner", 0, PAIR_ID, "wave 0"),
      batch("colleague", 1, "p2", "colleague"),
      batch("miner", 1, "p3", "wave 1"),
      batch("miner", 2, "p4", "wave 2"),
    ],
    toolCases: Array.from({ length: toolCases }, (_, index) => ({
      id: `t${index}`,
      family: "secret-family",
      userId: "miner",
      prompt: `ask t${index}`,
      expectedCalls: [],
      fixtures: [{ tool: "search_web", result: `found ${PAIR_ID}`, failFirst: "Busy." }],
    })),
    memoryCases: [1, 2].map((wave) => ({
      id: `m${wave}`,
      family: "secret-family",
      userId: "miner",
      question: `ask m${wave}`,
      wave,
      key: { kind: "value", expected: "secret-answer" },
      evidence: [],
    })),
  };
}

export interface RunBody {
  readonly case_id: string;
  readonly user_id: string;
  readonly user_input: string;
  readonly tool_endpoint: string;
}

export interface SeedBody {
  readonly user_id: string;
  readonly pairs: readonly { pair_id: string; prompt: string }[];
}

interface Script {
  readonly health?: (body: undefined, response: ServerResponse) => unknown;
  readonly seed?: (body: SeedBody, response: ServerResponse) => unknown;
  readonly run?: (body: RunBody, response: ServerResponse) => unknown;
}

export interface ScriptedHarness extends TestServer {
  readonly seeds: SeedBody[];
  readonly runs: RunBody[];
  /** The first prompt of each `/seed` and the text of each `/run`, in order of arrival. */
  readonly heard: string[];
}

export const FINE = { final_text: "Fine." };

/** A harness on loopback that behaves well wherever `script` says nothing. */
export async function scriptedHarness(script: Script = {}): Promise<ScriptedHarness> {
  const { health = () => ({}), seed = () => ({ pairs: 1 }), run = () => FINE } = script;
  const log = { seeds: [] as SeedBody[], runs: [] as RunBody[], heard: [] as string[] };
  const server = await serve<SeedBody & RunBody>((body, response, { url }) => {
    if (url === "/health") return health(undefined, response);
    const isSeed = url === "/seed";
    (isSeed ? log.seeds : log.runs).push(body);
    log.heard.push(isSeed ? (body.pairs[0]?.prompt ?? "") : body.user_input);
    return isSeed ? seed(body, response) : run(body, response);
  });
  return { ...server, ...log };
}

export function callTool(run: RunBody, name: string, args?: unknown): Promise<Response> {
  return post(run.tool_endpoint, { case_id: run.case_id, name, args });
}

/** The reason code of each case that failed, by its id. */
export function failures({ cases }: Transcript): Record<string, string> {
  return Object.fromEntries(
    cases.flatMap(({ caseId, failure }) => (failure ? [[caseId, failure.code]] : [])),
  );
}
