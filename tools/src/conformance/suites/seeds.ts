import { validate } from "@tallyproof/core";
import { blockSeed, commonSeed } from "@tallyproof/dataset-generator";
import * as z from "zod";
import { difference } from "../difference.js";
import { checkVectors, type Suite } from "../suite.js";

const inputSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("block"),
    block_hash: z.string(),
    agent_id: z.string(),
    validator_hotkey: z.string().nullable(),
  }),
  z.object({
    kind: z.literal("common"),
    agent_ids: z.array(z.string()),
    version: z.number(),
    k: z.number(),
  }),
]);
const vectorsSchema = z.array(
  z.object({ input: inputSchema, expected: z.object({ seed: z.string() }) }),
);

function seedOf(input: z.infer<typeof inputSchema>): string {
  if (input.kind === "common") {
    return commonSeed({ agentIds: input.agent_ids, version: input.version, index: input.k });
  }
  return blockSeed({
    blockHash: input.block_hash,
    agentId: input.agent_id,
    validatorHotkey: input.validator_hotkey ?? undefined,
  });
}

const seeds: Suite = {
  paths: () => ["mechanisms/seeds.json"],
  run: (data, path) =>
    checkVectors(validate(vectorsSchema, data.json(path), path), ({ input, expected }) =>
      difference(seedOf(input), expected.seed),
    ),
};

export default [seeds];
