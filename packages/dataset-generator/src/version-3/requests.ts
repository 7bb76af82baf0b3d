import type { ExpectedCall } from "@tallyproof/core";
import { drawId } from "../engine/ids.js";
import { call, type Quotas } from "../families/define.js";
import type { Slots, ToolDraft } from "../family.js";
import type { Desk } from "./desk.js";
import type { PackFamily } from "./family.js";

/** Two different members of a family's values. The request wants the first. */
export interface Choice {
  readonly value: string;
  readonly other: string;
}

/** A tool case but for its wording, and the slots that are not in its {@link Choice}. */
export type Plan = Omit<ToolDraft, "prompt"> & { readonly slots?: Slots };

/** A family of tool cases, with what a pack must supply for it. */
export interface RequestKind {
  readonly name: string;
  readonly quotas: Quotas;
  /** Tells a pack's writer what the request asks for. */
  readonly about: string;
  /** The slots of its wording. */
  readonly needs: readonly string[];
  /** What the pack's values are, or else the values themselves, where a tool's schema fixes them. */
  readonly value?: string;
  readonly choices?: readonly string[];
  plan(choice: Choice, desk: Desk): Plan;
}

export function requestFamily(kind: RequestKind): PackFamily {
  const { name, quotas } = kind;
  function write(desk: Desk): ToolDraft {
    const { requests = [], values = kind.choices } = desk.pack.requests[name] ?? {};
    const [value = "", other = ""] = values ? desk.random.sample(values, 2) : [];
    const { slots = {}, ...draft } = kind.plan({ value, other }, desk);
    return { prompt: desk.say(requests, slots, { value, other }), ...draft };
  }
  return { kind: "tool", name, quotas, write };
}

/** A call whose argument must state `value`, and none of `rivals`. */
export function callNaming(
  tool: string,
  argument: string,
  value: string,
  rivals: readonly string[],
): ExpectedCall {
  const matcher = { match: "text", value, without: rivals } as const;
  return { ...call(tool, { [argument]: value }), matchers: { [argument]: matcher } };
}

/** Eight hex digits that can only be learnt from a request or a served result. */
export function token({ random }: Desk): string {
  return drawId(random).slice(0, 8);
}

/** An address under `.example`, which can never be a real site. Its form does not say what it is of. */
export function link(desk: Desk): string {
  return `https://${token(desk)}.example/${token(desk)}`;
}

/** It starts with a digit, which no capital at the start of a sentence can change. */
export function emailAddress(desk: Desk): string {
  return `${desk.random.int(1, 9)}${token(desk)}@post.example`;
}
