import { datasetFormat, InputError, RUN_SIZES, type ToolDefinition } from "@tallyproof/core";
import { compareText, isJson, isRecord, MAX_QUOTA, messageOf } from "@tallyproof/core/internal";
import type { Definition } from "./definition.js";
import { type FamilyOutput, READ_BACK_SUFFIX } from "./engine/cases.js";
import type { CustomTool, Family, Scene } from "./family.js";

/** Families and tools from outside, checked and in a fixed order. */
export interface Extensions {
  readonly families: readonly Family[];
  readonly tools: readonly ToolDefinition[];
  /** `family:NAME@VERSION` and `tool:NAME@VERSION`. */
  readonly ids: readonly string[];
}

/** @throws {@link InputError} `INVALID_FAMILY` or `INVALID_TOOL` */
export function readExtensions(
  families: readonly Family[],
  tools: readonly CustomTool[],
  builtIn: Definition,
): Extensions {
  const builtInNames = builtIn.families.flatMap(({ name }) => [name, name + READ_BACK_SUFFIX]);
  checkEach("family", families, builtInNames, familyProblem);
  const toolNames = builtIn.tools.map(({ name }) => name);
  checkEach("tool", tools, toolNames, toolProblem);

  const byName = (a: { name: string }, b: { name: string }): number => compareText(a.name, b.name);
  return {
    families: families.toSorted(byName),
    tools: tools.toSorted(byName).map(({ name, description, parameters, retrieval }) => ({
      name,
      description,
      parameters,
      ...(retrieval ? { retrieval } : {}),
    })),
    ids: [
      ...families.map(({ name, version }) => `family:${name}@${version}`),
      ...tools.map(({ name, version }) => `tool:${name}@${version}`),
    ].sort(compareText),
  };
}

type Fields = Readonly<Record<string, unknown>>;

// Plug-ins are often plain JavaScript, so nothing that the types promise is taken on trust.
function checkEach(
  noun: "family" | "tool",
  items: readonly unknown[],
  builtInNames: readonly string[],
  problemOf: (fields: Fields) => string | undefined,
): void {
  if (!Array.isArray(items)) {
    throw new InputError(`INVALID_${noun.toUpperCase()}`, `Pass each ${noun} in a list.`);
  }
  const names = new Set<unknown>(builtInNames);
  for (const [index, item] of items.entries()) {
    const fields = isRecord(item) ? item : {};
    const problem = names.has(fields.name)
      ? "has a name that is taken. Give it another"
      : (problemOf(fields) ?? versionProblem(fields));
    if (problem !== undefined) {
      const label = typeof fields.name === "string" ? JSON.stringify(fields.name) : `at ${index}`;
      throw new InputError(`INVALID_${noun.toUpperCase()}`, `The ${noun} ${label} ${problem}.`);
    }
    names.add(fields.name);
  }
}

function isWhole(value: unknown, min: number, max: number): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
}

function versionProblem({ version }: Fields): string | undefined {
  if (isWhole(version, 1, Number.MAX_SAFE_INTEGER)) return undefined;
  return "needs a version: a whole number from 1";
}

function familyProblem({ name, kind, quota, generate }: Fields): string | undefined {
  if (typeof name !== "string" || !/^[a-z][a-z0-9-]{0,63}$/.test(name)) {
    return 'needs a name in kebab-case, such as "food-allergy"';
  }
  if (kind !== "memory" && kind !== "tool") return 'needs a kind: "memory" or "tool"';
  if (!isRecord(quota) || !RUN_SIZES.every((size) => isWhole(quota[size], 0, MAX_QUOTA))) {
    return `needs a quota for small, medium and full, each a whole number from 0 to ${MAX_QUOTA}`;
  }
  return typeof generate === "function" ? undefined : "needs a generate(scene) function";
}

function toolProblem({ name, description, parameters }: Fields): string | undefined {
  if (typeof name !== "string" || !/^[\w-]{1,64}$/.test(name)) {
    return 'needs a name of letters, digits, "_" and "-", such as "book_table"';
  }
  if (typeof description !== "string" || description === "") return "needs a description";
  return isRecord(parameters) && isJson(parameters) ? undefined : "needs parameters: a JSON Schema";
}

/**
 * Runs a family from outside and checks what it wrote, so that its mistake stops the generator and
 * never costs a harness a case.
 *
 * @throws {@link InputError} `INVALID_FAMILY`, naming the family.
 */
export function runExtension(
  family: Family,
  tools: readonly ToolDefinition[],
  write: (family: Family) => FamilyOutput,
): FamilyOutput {
  try {
    const generate = (scene: Scene): unknown => checkDrafts(family.kind, family.generate(scene));
    const { kind, name, version, quota } = family;
    const output = write({ kind, name, version, quota, generate } as Family);
    checkShapes(output);
    checkReferences(output, tools);
    return output;
  } catch (cause) {
    const message = `The family "${family.name}" failed. ${messageOf(cause)}`;
    throw new InputError("INVALID_FAMILY", message, { cause });
  }
}

/** Checks as much as is read before a draft becomes a case, whose shape is checked in full. */
function checkDrafts(kind: Family["kind"], drafts: unknown): unknown {
  const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
  const isMemoryDraft = (draft: unknown): boolean =>
    isRecord(draft) &&
    !("expectedCalls" in draft) &&
    [draft.question].flat().every(isText) &&
    Array.isArray(draft.evidence);
  const fine =
    kind === "memory"
      ? [drafts].flat().every(isMemoryDraft)
      : isRecord(drafts) && isText(drafts.prompt) && Array.isArray(drafts.expectedCalls);
  if (fine) return drafts;
  const wanted = kind === "memory" ? "question, key, evidence" : "prompt, expectedCalls";
  throw new InputError("INVALID_FAMILY", `generate() gave no case. Return { ${wanted} }.`);
}

function checkShapes({ toolCases, memoryCases }: FamilyOutput): void {
  const { format, formatVersion } = datasetFormat;
  const header = { format, formatVersion, seed: "any", size: "small", generatorVersion: 1 };
  const body = { systemPrompt: "", tools: [], haystack: [], toolCases, memoryCases };
  datasetFormat.validate({ ...header, ...body }, "Its output");
}

function checkReferences(output: FamilyOutput, tools: readonly ToolDefinition[]): void {
  const { told, toolCases, memoryCases } = output;
  const sources = new Map([
    ...told.map(({ pair, userId, wave }) => [pair.id, { userId, wave }] as const),
    ...memoryCases.map(({ id, userId, wave }) => [id, { userId, wave }] as const),
  ]);
  for (const asked of [...toolCases.map((each) => ({ ...each, wave: 0 })), ...memoryCases]) {
    for (const id of asked.evidence ?? []) {
      const source = sources.get(id);
      if (source?.userId === asked.userId && source.wave <= asked.wave) continue;
      const problem = `The evidence ${JSON.stringify(id)} is not in the asking user's memory in time`;
      throw new InputError("INVALID_FAMILY", `${problem}. List ids that this scene's tell() gave.`);
    }
  }
  const missing = missingTool(output, tools);
  if (missing !== undefined) {
    throw new InputError(
      "INVALID_FAMILY",
      `It expects a call of "${missing}". Add that to the tools.`,
    );
  }
}

/** A tool that one of a family's cases expects, and that is not among `tools`. */
export function missingTool(
  { toolCases }: FamilyOutput,
  tools: readonly ToolDefinition[],
): string | undefined {
  const expected = toolCases.flatMap(({ expectedCalls }) => expectedCalls.map(({ name }) => name));
  return expected.find((name) => !tools.some((tool) => tool.name === name));
}
