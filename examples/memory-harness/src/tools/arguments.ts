import type { Arguments, Parameter, Tool } from "../protocol.ts";
import { names } from "../text/words.ts";

const URL_PATTERN = /https?:\/\/[^\s"]*[^\s".,!?)]/;
const EMAIL = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/;
const ID = /\b(?:[a-z]+-)?[0-9a-f]{8}(?:-[0-9a-f]+)*\b/;
const QUOTED = /(?<=["“])[^"”]+(?=["”])/;

/**
 * Fills a tool's required arguments from a request, and from what earlier tools returned.
 * `undefined` means that one is missing, and a made-up value would be worse than asking.
 */
export function fillArguments(tool: Tool, request: string, earlier: string): Arguments | undefined {
  const { properties = {}, required = [] } = tool.parameters;
  const args: Record<string, unknown> = {};
  for (const [name, parameter] of Object.entries(properties)) {
    if (!required.includes(name) && name !== "name") continue;
    const value = valueFor(name, parameter, request, `${request} ${earlier}`);
    if (value === undefined) return undefined;
    args[name] = parameter.type === "array" ? [value] : value;
  }
  return args;
}

function valueFor(
  name: string,
  parameter: Parameter,
  request: string,
  context: string,
): string | undefined {
  if (parameter.enum) return parameter.enum.find((choice) => request.includes(choice));
  if (/urls?$/.test(name)) return URL_PATTERN.exec(context)?.[0];
  if (/(_id|Ids)$/.test(name)) return ID.exec(context)?.[0];
  if (name === "to") return EMAIL.exec(context)?.[0];
  if (name === "name") return QUOTED.exec(request)?.[0] ?? names(request).at(-1);
  if (["theme", "color", "font", "model"].includes(name)) return setting(name, request);
  return request;
}

/** The value in "a dark theme" or in "change it to dark", or else a name such as "Arial". */
function setting(name: string, request: string): string | undefined {
  const before = new RegExp(
    `\\b(?:the|a) (?!app|chat|main|accent)([\\w.-]+) (?:${name}|accent)\\b`,
  );
  const after = /\b(?:to|called|colou?r) (?!the|that|this|be|to)([\w-]+(?: [A-Z]\w+)*)[.,?! ]/;
  const named = /(?<=[a-z] )([A-Z][a-z]+(?: [A-Z]\w+)*|[a-z]+-\w+)/;
  return (before.exec(request) ?? named.exec(request) ?? after.exec(request))?.[1] ?? request;
}
