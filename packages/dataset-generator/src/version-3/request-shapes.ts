// The shapes that most tool families share.
import { call, type Quotas } from "../families/define.js";
import { callNaming, type RequestKind } from "./requests.js";

type Argument = readonly [tool: string, argument: string];

/** One call, whose argument holds the request's value. */
export function holding(
  name: string,
  quotas: Quotas,
  [tool, argument]: Argument,
  about: string,
  value: string,
): RequestKind {
  const plan: RequestKind["plan"] = (choice) => ({
    expectedCalls: [call(tool, { [argument]: choice.value })],
  });
  return { name, quotas, about, needs: ["value"], value, plan };
}

/** The same, where the request also names a value that it does not want. */
export function choosing(
  name: string,
  quotas: Quotas,
  [tool, argument]: Argument,
  about: string,
  values: string | readonly string[],
): RequestKind {
  return {
    name,
    quotas,
    about,
    needs: ["value", "other"],
    ...(typeof values === "string" ? { value: values } : { choices: values }),
    plan: ({ value, other }) => ({ expectedCalls: [callNaming(tool, argument, value, [other])] }),
  };
}

/** One call with no argument to check, or none at all. */
export function bare(name: string, quotas: Quotas, about: string, tool?: string): RequestKind {
  return {
    name,
    quotas,
    about,
    needs: [],
    plan: () => ({ expectedCalls: tool ? [call(tool)] : [] }),
  };
}
