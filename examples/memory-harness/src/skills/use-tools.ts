import type { Skill } from "../harness.ts";
import type { Arguments } from "../protocol.ts";
import { names } from "../text/words.ts";
import { fillArguments } from "../tools/arguments.ts";
import { chooseTool } from "../tools/router.ts";
import type { Toolbox } from "../tools/toolbox.ts";

/** The endpoint does not serve these: a harness answers them from its own memory. */
const RETRIEVAL = /^(search|fetch)_(memories|subjects)/;
const NEXT_STEP = /\b(?:then|after that|afterwards)\b/i;

/** Carries out each step of a request with the tool that fits it, and passes on the last result. */
export const useTools: Skill = async ({ input, tools }) => {
  let result: string | undefined;
  for (const step of input.split(NEXT_STEP)) {
    const tool = chooseTool(step, tools.catalogue);
    if (!tool || RETRIEVAL.test(tool.name)) break;
    const args = fillArguments(tool, step, result ?? "");
    if (!args) break;
    result = await callWithRetry(tools, tool.name, args);
  }
  return result === undefined ? undefined : { final_text: relevantPart(result, input) };
};

async function callWithRetry(tools: Toolbox, name: string, args: Arguments): Promise<string> {
  const first = await tools.call(name, args);
  const { result, error } = first.error ? await tools.call(name, args) : first;
  return error ? `That failed: ${error}` : result;
}

/** A result may speak of several things. Keep the clause about the one that the user named. */
function relevantPart(result: string, request: string): string {
  const wanted = names(request);
  const clauses = result.split(/[,;.] | and /);
  const isWanted = (clause: string) => wanted.every((name) => clause.includes(name));
  return (wanted.length > 0 ? clauses.find(isWanted) : undefined) ?? result;
}
