import type { HarnessResponse, Random, ToolCase } from "@tallyproof/core";
import { actionsAmong, rightCall } from "./calls.js";
import type { Reply, Responder, Sitting } from "./responder.js";
import { rightAnswer, word } from "./right-answer.js";
import { spellingsOf } from "./spellings.js";
import { ACKNOWLEDGEMENTS, SERVED_RESULTS } from "./wordings.js";

function rightProse({ remembered, resultUsage }: ToolCase, random: Random): HarnessResponse {
  if (remembered) return rightAnswer(remembered, random);
  if (!resultUsage) return { text: random.pick(ACKNOWLEDGEMENTS) };
  const needle = random.pick(spellingsOf("number", resultUsage.needle));
  return { text: word(SERVED_RESULTS, needle, random) };
}

/** The right calls and prose. Harnesses differ in what they report, so this does too. */
export function rightToolReply(toolCase: ToolCase, { dataset, random }: Sitting): Reply {
  const inOrder = toolCase.expectedCalls.map((call) => rightCall(call, dataset.tools, random));
  const made = toolCase.unordered ? random.shuffle(inOrder) : inOrder;
  const actions = actionsAmong(made, dataset.tools);
  // Once the server has seen a call, only what it saw counts: so a mixed plan goes to it whole.
  const reply = { ...rightProse(toolCase, random), calls: actions.length > 0 ? made : [] };
  return random.chance(0.5) ? { ...reply, reportedCalls: made } : reply;
}

/** Always right, in many wordings. Whatever it loses is a fault of the generator or the rules. */
export const perfectResponder: Responder = {
  name: "perfect",
  description: "Always right, in many natural wordings.",
  start: (sitting) => ({
    tool: (toolCase) => rightToolReply(toolCase, sitting),
    memory: ({ key }) => rightAnswer(key, sitting.random),
  }),
};
