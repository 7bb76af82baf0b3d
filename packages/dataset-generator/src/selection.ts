import {
  type CaseSelection,
  InputError,
  type RunSize,
  type ToolDefinition,
  validate,
} from "@tallyproof/core";
import { caseSelectionSchema, compareText } from "@tallyproof/core/internal";
import type { Definition, FamilyHeader } from "./definition.js";
import type { Extensions } from "./extensions.js";
import { FILLER } from "./version-3/families.js";

/** What a selection comes to. */
export interface Selected {
  /** In one spelling, so that the order of its names does not change a dataset. Absent if it is empty. */
  readonly selection?: CaseSelection;
  readonly scenesOf: (family: FamilyHeader, size: RunSize) => number;
  readonly tools: readonly ToolDefinition[];
}

type Named = readonly { readonly name: string }[];

export function invalidSelection(message: string): InputError {
  return new InputError("INVALID_SELECTION", message);
}

function checkKnown(noun: string, names: readonly string[], known: Named): void {
  const unknown = names.find((name) => !known.some((each) => each.name === name));
  if (unknown === undefined) return;
  const choices = known.map(({ name }) => name).join(", ");
  throw invalidSelection(`There is no ${noun} ${JSON.stringify(unknown)}. Choose from ${choices}.`);
}

function chosen(
  noun: string,
  choice: CaseSelection["families"],
  builtIn: Named,
  own: Named,
): string[] {
  if (choice === undefined || choice === "own")
    return [...(choice ? [] : builtIn), ...own].map(({ name }) => name);
  checkKnown(noun, choice, [...builtIn, ...own]);
  return [...new Set(choice)].sort(compareText);
}

/** @throws {@link InputError} `INVALID_FIELD` or `INVALID_SELECTION` */
export function readSelection(
  given: CaseSelection,
  builtIn: Definition,
  own: Extensions,
): Selected {
  const { families, quotas = {}, tools } = validate(caseSelectionSchema(), given, "The selection");
  const familyNames = chosen("family", families, builtIn.families, own.families);
  const toolNames = chosen("tool", tools, builtIn.tools, own.tools);
  const scenes = new Map(Object.entries(quotas).sort(([a], [b]) => compareText(a, b)));
  checkKnown("family", [...scenes.keys()], [...builtIn.families, ...own.families]);

  const needsFiller = builtIn.families.some(
    ({ kind, name }) => kind === "memory" && familyNames.includes(name),
  );
  const kept = needsFiller ? [...familyNames, FILLER] : familyNames;
  const idle = [...scenes].find(([name, count]) => count > 0 && !kept.includes(name));
  if (idle)
    throw invalidSelection(`The family "${idle[0]}" has a quota but is left out. Select it too.`);

  const selection = {
    ...(families && { families: families === "own" ? families : familyNames }),
    ...(scenes.size > 0 && { quotas: Object.fromEntries(scenes) }),
    ...(tools && { tools: tools === "own" ? tools : toolNames }),
  };
  return {
    ...(Object.keys(selection).length > 0 && { selection }),
    scenesOf: ({ name, quota }, size) =>
      kept.includes(name) ? (scenes.get(name) ?? quota[size]) : 0,
    tools: [...builtIn.tools, ...own.tools].filter(({ name }) => toolNames.includes(name)),
  };
}
