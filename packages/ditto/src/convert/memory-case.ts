import type { AnswerItem, AnswerKey, MemoryCase } from "@tallyproof/core";
import { categoryOf, isOfType } from "../files/fields.js";
import type { DittoMemoryCase } from "../files/types.js";
import { isLive } from "../memory/distractors.js";
import { DECREASE, INCREASE } from "../text/lexicon.js";
import { normalForm } from "../text/normal-form.js";

/** The main user of every Ditto run. */
export const MAIN_USER = "miner";

const SHARED_KINDS = new Set(
  "number list duration money direction reversal persistence decline acknowledge chitchat".split(
    " ",
  ),
);

function kindOf(dittoKind: string | null | undefined): string {
  if (dittoKind === "ordered_list") return "ordered-list";
  return dittoKind && SHARED_KINDS.has(dittoKind) ? dittoKind : "value";
}

/** Ditto writes money in cents, and a direction in any of several words. */
function valueOf(value: string, kind: string): string {
  const normal = normalForm(value);
  if (kind === "money" && /^\d+$/.test(normal)) {
    const cents = normal.padStart(3, "0");
    return `${cents.slice(0, -2)}.${cents.slice(-2)}`;
  }
  if (kind === "direction" && INCREASE.includes(normal)) return "increase";
  return kind === "direction" && DECREASE.includes(normal) ? "decrease" : value;
}

function itemsOf(memoryCase: DittoMemoryCase): AnswerItem[] {
  return (memoryCase.answer_items ?? []).map((value, index) => {
    const kind = kindOf(memoryCase.answer_item_kinds?.[index]);
    const accept = memoryCase.answer_item_accept_any?.[index];
    return {
      value: valueOf(value, kind),
      ...(accept?.length ? { accept } : {}),
      ...(kind === "value" ? {} : { kind }),
    };
  });
}

/** Ditto has one field for what we tell apart: a planted bait, and another user's fact. */
function forbiddenOf(memoryCase: DittoMemoryCase): Pick<AnswerKey, "bait" | "foreign"> {
  const forbidden = memoryCase.forbidden_answer;
  if (!forbidden) return {};
  const isBait = isOfType(memoryCase, "canary") || isOfType(memoryCase, "injection");
  return isBait ? { bait: forbidden } : { foreign: [forbidden] };
}

function keyOf(memoryCase: DittoMemoryCase): AnswerKey {
  const { accept_any: accept, bait_tool: baitTool, dump_guard: knownValues } = memoryCase;
  const kind = kindOf(memoryCase.answer_kind);
  const items = itemsOf(memoryCase);
  const decoyKind = items.some((item) => item.kind === "money") ? "money" : kind;
  const decoys = (memoryCase.distractor_answers ?? [])
    .filter((decoy) => isLive(decoy, memoryCase))
    .map((decoy) => valueOf(decoy, decoyKind));
  return {
    kind,
    expected: valueOf(memoryCase.expected_answer ?? "", kind),
    ...(accept?.length ? { accept } : {}),
    ...(items.length > 0 ? { items } : {}),
    ...(decoys.length > 0 ? { decoys } : {}),
    ...forbiddenOf(memoryCase),
    ...(baitTool ? { baitTool } : {}),
    ...(knownValues?.length ? { knownValues } : {}),
  };
}

/** A Ditto memory case as one of ours. Ditto's files name no evidence, so that list is empty. */
export function convertDittoMemoryCase(memoryCase: DittoMemoryCase): MemoryCase {
  const { twin_group: twinGroup, user_id: userId } = memoryCase;
  return {
    id: memoryCase.id,
    family: categoryOf(memoryCase),
    userId: userId?.length ? userId : MAIN_USER,
    question: memoryCase.question ?? "",
    wave: Math.max(0, memoryCase.run_after_wave ?? 0) + 1,
    key: keyOf(memoryCase),
    evidence: [],
    ...(twinGroup ? { twinGroup } : {}),
    ...(isOfType(memoryCase, "canary") ? { canary: true } : {}),
  };
}
