import type { Responder } from "@tallyproof/study";
import { type Grammar, learnGrammar } from "./grammar.js";
import { Memory } from "./memory.js";
import { answerQuestion } from "./questions.js";
import { carryOut } from "./requests.js";
import { type Harness, sitting } from "./sitting.js";

function createHarness(grammar: Grammar): Harness {
  const memories = new Map<string, Memory>();
  function memoryOf(userId: string): Memory {
    const memory = memories.get(userId) ?? new Memory(grammar);
    memories.set(userId, memory);
    return memory;
  }
  return {
    seed({ userId, pairs }) {
      memoryOf(userId).add(pairs);
    },
    run: (userId, text, callTool) =>
      carryOut(text, callTool, memoryOf(userId), grammar) ??
      answerQuestion(text, memoryOf(userId), grammar) ??
      "I have no record of that.",
  };
}

/** A harness with no model, which runs the grammar of versions 1 and 2 backwards. */
export function grammarSolver(): Responder {
  const grammar = learnGrammar();
  return {
    name: "grammar-solver",
    description: "Parses every sentence with the templates that wrote it.",
    start: ({ dataset }) => sitting(dataset, createHarness(grammar)),
  };
}
