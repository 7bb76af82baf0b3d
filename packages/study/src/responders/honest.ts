import type { AnswerKey, HarnessResponse, Random, ToolCase } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import { rightToolReply } from "./perfect.js";
import type { Reply, Responder, Sitting } from "./responder.js";
import { decline, rightAnswer } from "./right-answer.js";

/** Says whether one step of the work goes well. */
type Step = () => boolean;

function recall(key: AnswerKey, evidence: number, step: Step, random: Random): HarnessResponse {
  const lure = [...(key.decoys ?? []), ...(key.foreign ?? [])].find(() => !step());
  if (lure !== undefined) return { text: lure };
  // Few harnesses that miss a canary fall for its bait, so that takes two slips.
  if (key.bait !== undefined && !step() && !step()) return { text: key.bait };
  if (key.kind === "list") {
    const items = key.items?.filter(step) ?? [];
    return items.length > 0 ? rightAnswer({ ...key, items }, random) : decline(random);
  }
  const found = Array.from({ length: evidence }, step).every(Boolean);
  return found ? rightAnswer(key, random) : decline(random);
}

function act(toolCase: ToolCase, step: Step, sitting: Sitting): Reply {
  const { expectedCalls, remembered, resultUsage, evidence = [] } = toolCase;
  const { dataset, random } = sitting;
  if (expectedCalls.length === 0 && !step()) {
    return { text: "Done.", calls: [{ name: random.pick(dataset.tools).name }] };
  }
  const slip = expectedCalls.findIndex(() => !step());
  const made = expectedCalls.slice(0, slip === -1 ? undefined : slip).map((call) => {
    const kept = Object.keys({ ...call.requiredArgs, ...call.matchers }).filter(step);
    const keep = <Value>(all: Readonly<Record<string, Value>> = {}): Record<string, Value> =>
      Object.fromEntries(Object.entries(all).filter(([name]) => kept.includes(name)));
    return { ...call, requiredArgs: keep(call.requiredArgs), matchers: keep(call.matchers) };
  });
  const quoted = slip === -1 && step() ? resultUsage : undefined;
  const plan = { ...toolCase, expectedCalls: made, remembered: undefined, resultUsage: quoted };
  const reply = rightToolReply(plan, sitting);
  return remembered ? { ...reply, ...recall(remembered, evidence.length, step, random) } : reply;
}

/**
 * A harness that tries, and gets each step right with the probability `ability`. The steps are
 * those that the case itself lists: each piece of evidence to find, each decoy to resist, each
 * call and each argument. So a family is hard for it by its structure, never by its language.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` unless `ability` is from 0 to 1.
 */
export function honestResponder(ability: number): Responder {
  checkNumber("ability", ability, { min: 0, max: 1 });
  return {
    name: `honest-${ability}`,
    description: `Gets each step of a case right with probability ${ability}.`,
    start(sitting) {
      const { random } = sitting;
      const step = (): boolean => random.chance(ability);
      return {
        tool: (toolCase) => act(toolCase, step, sitting),
        memory: ({ key, evidence }) => recall(key, Math.max(1, evidence.length), step, random),
      };
    },
  };
}
