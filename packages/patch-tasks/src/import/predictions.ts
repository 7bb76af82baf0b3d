import { validate } from "@tallyproof/core";
import * as z from "zod";
import { checkNewId, readRows } from "./rows.js";

/**
 * Reads SWE-bench predictions, in JSON or JSON Lines, as patches by task id. A null patch is empty.
 *
 * @throws `InputError` `INVALID_JSON`, `INVALID_FIELD` or `DUPLICATE_ID`.
 */
export function parsePredictions(
  input: string | Uint8Array,
  source = "The input",
): Map<string, string> {
  const schema = z.object({
    instance_id: z.string().trim().min(1),
    model_patch: z.string().nullable(),
  });
  const patches = new Map<string, string>();
  for (const row of readRows(input, source)) {
    const { instance_id: id, model_patch: patch } = validate(schema, row.value, row.source);
    checkNewId(patches, id, row.source);
    patches.set(id, patch ?? "");
  }
  return patches;
}
