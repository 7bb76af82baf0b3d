import type { Skill } from "../harness.ts";
import { findEvidence } from "../memory/evidence.ts";
import type { Arguments, Tool } from "../protocol.ts";
import { names } from "../text/words.ts";
import { fillArguments } from "../tools/arguments.ts";
import { rankTools } from "../tools/router.ts";
import type { Toolbox } from "../tools/toolbox.ts";

/** The endpoint does not serve these: a harness answers them from its own memory. */
const RETRIEVAL = /^(search|fetch)_(memories|subjects)/;
const RULED_OUT = /\b(don't|do not|without|no need to|never mind)\b[^,.;]*/gi;
const NEXT_STEP = /\b(?:then|after that|afterwards|once)\b|, and\b|(?= (?:open|read) it)/i;

/** Carries out each step of a request with the tool that fits it, and passes on the last result. */
export const useTools: Skill = async ({ input, memory, tools }) => {
  // "What is my door code?" shares a word with run_code. If memory can answer, one is too few.
  const leastTerms = findEvidence(input, memory).length > 0 ? 2 : 1;
  // Nor is "Which gym does Ada use?" a request, if Ada is somebody whom the user has spoken of.
  if (input.includes("?") && names(input).some((name) => memory.search(name).length > 0))
    return undefined;
  let result: string | undefined;
  for (const step of input.replace(RULED_OUT, "").split(NEXT_STEP)) {
    const unused = tools.catalogue.filter(({ name }) => !tools.calls.some((c) => c.name === name));
    const plan = firstUsable(rankTools(step, unused, leastTerms), input, result);
    if (!plan) continue;
    result = await callWithRetry(tools, plan.name, plan.args);
    // The steps were to be saved, not carried out.
    if ("steps" in plan.args) break;
  }
  return result === undefined ? undefined : { final_text: relevantPart(result, input) };
};

function firstUsable(
  ranked: readonly Tool[],
  request: string,
  earlier = "",
): { name: string; args: Arguments } | undefined {
  for (const tool of ranked) {
    if (RETRIEVAL.test(tool.name)) break;
    const args = fillArguments(tool, request, earlier);
    if (args) return { name: tool.name, args };
  }
  return undefined;
}

async function callWithRetry(tools: Toolbox, name: string, args: Arguments): Promise<string> {
  const first = await tools.call(name, args);
  const { result, error } = first.error ? await tools.call(name, args) : first;
  return error ? `That failed: ${error}` : result;
}

/** A result may speak of several things. Keep the clause with a figure for what the user named. */
function relevantPart(result: string, request: string): string {
  const wanted = names(request);
  const isWanted = (clause: string) => /\d/.test(clause) && wanted.every((n) => clause.includes(n));
  return (wanted.length > 0 ? result.split(/[,;.] | and /).find(isWanted) : undefined) ?? result;
}
