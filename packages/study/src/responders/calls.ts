import type {
  ExpectedCall,
  Json,
  JsonObject,
  Random,
  ToolCall,
  ToolDefinition,
} from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { word } from "./right-answer.js";
import { FREE_TEXT } from "./wordings.js";

/** The built-in arguments that take prose. Any other, a plug-in's too, is given its value bare. */
const PROSE_ARGUMENTS =
  /^(queries|query|prompt|instruction|spec|title|body|task|goal|steps|content|message)$/;

function shaped(text: string, argument: string, tool: ToolDefinition | undefined): Json {
  const properties = tool?.parameters.properties;
  const schema = isRecord(properties) ? properties[argument] : undefined;
  return isRecord(schema) && schema.type === "array" ? [text] : text;
}

/** A call of `tool` with `text` in every argument that it requires. */
export function callWith(tool: ToolDefinition, text: string): { name: string; args: JsonObject } {
  const { required } = tool.parameters;
  const names = Array.isArray(required) ? required.map(String) : [];
  const args = names.map((name) => [name, shaped(text, name, tool)] as const);
  return { name: tool.name, args: Object.fromEntries(args) };
}

/** The call that `expected` wants, worded in one of several ways. */
export function rightCall(
  { name, requiredArgs, matchers = {}, forbiddenArgs = [] }: ExpectedCall,
  tools: readonly ToolDefinition[],
  random: Random,
): ToolCall {
  const tool = tools.find((known) => known.name === name);
  const unchecked = Object.entries(tool ? callWith(tool, "as requested").args : {}).filter(
    ([argument]) => !forbiddenArgs.includes(argument),
  );
  const checked = Object.entries(requiredArgs).map(([argument, accepted]) => {
    const value = random.pick(accepted);
    const text = PROSE_ARGUMENTS.test(argument) ? word(FREE_TEXT, value, random) : value;
    return [argument, shaped(text, argument, tool)] as const;
  });
  const matched = Object.entries(matchers).map(([argument, { match, value, accept = [] }]) => {
    const given = random.pick([value, ...accept]);
    const isText = match === "text" && typeof given === "string";
    return [argument, isText ? shaped(given, argument, tool) : given] as const;
  });
  return { name, args: Object.fromEntries<Json>([...unchecked, ...checked, ...matched]) };
}

/** The calls that go to the mock server. A harness answers its retrievals by itself. */
export function actionsAmong<Call extends { readonly name: string }>(
  calls: readonly Call[],
  tools: readonly ToolDefinition[],
): Call[] {
  return calls.filter(
    (call) => !tools.some(({ name, retrieval }) => retrieval && name === call.name),
  );
}
