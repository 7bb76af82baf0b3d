import type { DittoCall, DittoMemoryCase, DittoResponse } from "../files/types.js";
import { normalForm, trim } from "../text/normal-form.js";
import { mentions } from "../text/occurrences.js";

/** A text as the harness wrote it, and in normal form. */
export interface AnswerText {
  readonly raw: string;
  readonly normal: string;
}

/** One response to a memory case, as Ditto's rules see it. */
export interface DittoAnswer {
  readonly memoryCase: DittoMemoryCase;
  /** The case's own version, not the artifact's. 0 when the case names none. */
  readonly version: number;
  readonly abstain: boolean;
  readonly calls: readonly DittoCall[];
  /** The `answer` field, unless it is blank. */
  readonly slot: AnswerText | undefined;
  /** The `final_text` field, unless it is blank. */
  readonly prose: AnswerText | undefined;
  /** Both, a line each. */
  readonly whole: AnswerText;
}

function textOf(raw: string): AnswerText {
  return { raw, normal: normalForm(raw) };
}

/** Prepares a response for Ditto's memory rules. */
export function readAnswer(
  memoryCase: DittoMemoryCase,
  response: DittoResponse,
  calls: readonly DittoCall[],
): DittoAnswer {
  const [slot, prose] = [response.answer, response.final_text].map((field) => {
    const raw = trim(field ?? "");
    return raw === "" ? undefined : textOf(raw);
  });
  const whole = slot && prose ? textOf(`${slot.raw}\n${prose.raw}`) : (slot ?? prose ?? textOf(""));
  const version = memoryCase.bench_version ?? 0;
  return { memoryCase, version, abstain: response.abstain ?? false, calls, slot, prose, whole };
}

/** Whether either field of the response mentions `value`. */
export function says({ whole }: DittoAnswer, value: string | null | undefined): boolean {
  return typeof value === "string" && mentions(whole.normal, value);
}
