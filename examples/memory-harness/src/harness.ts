import { Memory } from "./memory/memory.ts";
import type { Reply, RunRequest, SeedRequest } from "./protocol.ts";
import { withoutPastedText } from "./text/sentences.ts";
import { Toolbox } from "./tools/toolbox.ts";

/** What a skill has to work with in one case. */
export interface Turn {
  /** What the user said, less any pasted text. */
  readonly input: string;
  /** This user's memory, and nobody else's. */
  readonly memory: Memory;
  readonly tools: Toolbox;
}

/** One way of handling a request. It gives `undefined` to leave the request to the next skill. */
export type Skill = (turn: Turn) => Reply | undefined | Promise<Reply | undefined>;

export interface Harness {
  seed(request: SeedRequest): { pairs: number; subjects: number; links: number };
  run(request: RunRequest): Promise<Reply>;
}

const DECLINE: Reply = { final_text: "I don't know. You haven't told me that.", abstain: true };

/** A harness that tries `skills` in order, and declines when none of them answers. */
export function createHarness(skills: readonly Skill[]): Harness {
  const memories = new Map<string, Memory>();

  function memoryOf(userId = "miner"): Memory {
    const memory = memories.get(userId) ?? new Memory();
    memories.set(userId, memory);
    return memory;
  }

  return {
    seed({ user_id, pairs = [], subjects = [], links = [] }) {
      for (const pair of pairs) memoryOf(user_id).put(pair);
      return { pairs: pairs.length, subjects: subjects.length, links: links.length };
    },
    async run(request) {
      const tools = new Toolbox(request);
      const input = withoutPastedText(request.user_input);
      const turn = { input, memory: memoryOf(request.user_id), tools };
      for (const skill of skills) {
        const reply = await skill(turn);
        if (reply) return { ...reply, tool_calls: tools.calls };
      }
      return DECLINE;
    },
  };
}
