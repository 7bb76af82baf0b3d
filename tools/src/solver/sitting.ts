import type { Dataset, SeedBatch, ToolCall } from "@tallyproof/core";
import { mockToolResult } from "@tallyproof/dataset-generator";
import type { Replies, Reply } from "@tallyproof/study";
import type { CallTool } from "./requests.js";

/** All that passes between a validator and a harness. No seed, key, family or case id does. */
export interface Harness {
  seed(batch: SeedBatch): void;
  run(userId: string, text: string, callTool: CallTool): string;
}

/** Plays the validator: it seeds each wave before its cases, and keeps the rest to itself. */
export function sitting(dataset: Dataset, harness: Harness): Replies {
  const unseeded = new Set(dataset.haystack);
  const cases = [
    ...dataset.toolCases.map(({ prompt, wave = 0, ...rest }) => ({ ...rest, text: prompt, wave })),
    ...dataset.memoryCases.map(({ question, ...rest }) => ({ ...rest, text: question })),
  ].sort((a, b) => a.wave - b.wave);

  const replies = new Map<string, Reply>();
  for (const { id, userId, text, wave } of cases) {
    for (const batch of unseeded) {
      if (batch.wave <= wave && unseeded.delete(batch)) harness.seed(batch);
    }
    const calls: ToolCall[] = [];
    const reply = harness.run(userId, text, (call) => {
      const served = mockToolResult(dataset, id, call, calls);
      calls.push(call);
      return served;
    });
    replies.set(id, { text: reply, calls });
  }
  const replyTo = ({ id }: { readonly id: string }): Reply => replies.get(id) ?? { text: "" };
  return { tool: replyTo, memory: replyTo };
}
