import type { MemoryDraft, ToolDraft } from "../family.js";
import type { Quotas } from "../families/define.js";
import type { Desk } from "./desk.js";

/** Writes one scene. Difficulty varies by `index`, and never by chance. */
export type Write<Draft> = (desk: Desk, index: number) => Draft;

/** A built-in family of version 3. */
export type PackFamily = { readonly name: string; readonly quotas: Quotas } & (
  | { readonly kind: "memory"; readonly write: Write<MemoryDraft | readonly MemoryDraft[]> }
  | { readonly kind: "tool"; readonly write: Write<ToolDraft> }
);

export function memoryFamily(
  name: string,
  quotas: Quotas,
  write: Write<MemoryDraft | readonly MemoryDraft[]>,
): PackFamily {
  return { kind: "memory", name, quotas, write };
}
