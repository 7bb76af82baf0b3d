import type { ConversationPair, ToolCall } from "@tallyproof/core";
import { mockToolResult } from "@tallyproof/dataset-generator";
import type { Reply, Responder } from "@tallyproof/study";
import { type Grammar, learnGrammar } from "./grammar.js";
import { Memory } from "./memory.js";
import { answerQuestion } from "./questions.js";
import { type CallTool, carryOut } from "./requests.js";

/** All that passes between a validator and a harness. No seed, key, family or case id does. */
interface Harness {
  seed(userId: string, pairs: readonly ConversationPair[]): void;
  run(userId: string, text: string, callTool: CallTool): string;
}

function createHarness(grammar: Grammar): Harness {
  const memories = new Map<string, Memory>();
  function memoryOf(userId: string): Memory {
    const memory = memories.get(userId) ?? new Memory(grammar);
    memories.set(userId, memory);
    return memory;
  }
  return {
    seed(userId, pairs) {
      memoryOf(userId).add(pairs);
    },
    run: (userId, text, callTool) =>
      carryOut(text, callTool, memoryOf(userId), grammar) ??
      answerQuestion(text, memoryOf(userId), grammar) ??
      "I have no record of that.",
  };
}

/**
 * A harness with no model, which runs the generator's grammar backwards. This function plays the
 * validator: it seeds each wave before its cases, and keeps the rest of the dataset to itself.
 */
export function grammarSolver(): Responder {
  const grammar = learnGrammar();
  return {
    name: "grammar-solver",
    description: "Parses every sentence with the templates that wrote it.",
    start({ dataset }) {
      const harness = createHarness(grammar);
      const unseeded = new Set(dataset.haystack);

      function ask(caseId: string, userId: string, text: string, wave: number): Reply {
        for (const batch of unseeded) {
          if (batch.wave <= wave && unseeded.delete(batch)) harness.seed(batch.userId, batch.pairs);
        }
        const calls: ToolCall[] = [];
        const reply = harness.run(userId, text, (call) => {
          const served = mockToolResult(dataset, caseId, call, calls);
          calls.push(call);
          return served;
        });
        return { text: reply, calls };
      }
      return {
        tool: ({ id, userId, prompt }) => ask(id, userId, prompt, 0),
        memory: ({ id, userId, question, wave }) => ask(id, userId, question, wave),
      };
    },
  };
}
