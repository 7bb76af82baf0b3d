import {
  type CaseSelection,
  type Dataset,
  InputError,
  RUN_SIZES,
  type RunSize,
  type ToolCase,
} from "@tallyproof/core";
import { checkObject, compareText, once } from "@tallyproof/core/internal";
import type { Definition } from "./definition.js";
import { type FamilyOutput, runFamily } from "./engine/cases.js";
import { buildHaystack } from "./engine/haystack.js";
import { knownValueFiller } from "./engine/known-values.js";
import { planRun, type Run } from "./engine/run.js";
import { missingTool, readExtensions, runExtension } from "./extensions.js";
import type { CustomTool, Family } from "./family.js";
import { openPack } from "./pack/open.js";
import type { WordingPack } from "./pack/pack.js";
import { invalidSelection, readSelection, type Selected } from "./selection.js";
import { DEFAULT_GENERATOR_VERSION, definitionOf } from "./versions.js";

/** Options of {@link generateDataset}. */
export interface GenerateOptions {
  /** Any non-empty text. For a scored run, take one that nobody can guess, such as `blockSeed`'s. */
  readonly seed: string;
  /** Default `full`. */
  readonly size?: RunSize;
  /** Default 2, or 3 with a `pack` or a `selection`. Name it wherever a score must be recomputed. */
  readonly generatorVersion?: number;
  /** The wording of version 3. Default: the public pack, which is for practice. */
  readonly pack?: WordingPack;
  /** Which families and tools a run of version 3 has, and how much of each. Default: all. */
  readonly selection?: CaseSelection;
  /** Families to add to the built-in ones. Their order does not matter. */
  readonly families?: readonly Family[];
  /** Tools to add to the catalogue. Their order does not matter. */
  readonly tools?: readonly CustomTool[];
}

const FIRST_WITH_PACKS = 3;

/**
 * Generates the cases, the haystack, the answer key and the mock tool results for a seed. The same
 * options give the same dataset, bit for bit, on every engine.
 *
 * @throws {@link InputError} `INVALID_ARGUMENT`, `INVALID_SEED`, `UNKNOWN_SIZE`,
 * `UNKNOWN_GENERATOR_VERSION`, `INVALID_FAMILY`, `INVALID_TOOL`, `INVALID_SELECTION`, `NOTHING_FRESH`
 * for quotas that the pack has no room for, or what `packFormat` throws.
 * @example
 * const dataset = generateDataset({ seed: "42", size: "small", generatorVersion: 3 });
 * dataset.memoryCases[0].question;
 */
export function generateDataset(options: GenerateOptions): Dataset {
  const {
    seed,
    size = "full",
    pack,
    selection,
    families = [],
    tools = [],
    ...rest
  } = checkObject("options", options);
  const needsPacks = pack !== undefined || selection !== undefined;
  const { generatorVersion = needsPacks ? FIRST_WITH_PACKS : DEFAULT_GENERATOR_VERSION } = rest;
  checkSize(size);
  const opened = once(() => openPack(pack));
  const definition = definitionOf(generatorVersion, opened);
  const hasPacks = generatorVersion >= FIRST_WITH_PACKS;
  if (needsPacks && !hasPacks) {
    throw new InputError(
      "INVALID_ARGUMENT",
      `Generator version ${generatorVersion} takes no pack and no selection. Use version 3.`,
    );
  }

  const extensions = readExtensions(families, tools, definition);
  const selected = readSelection(checkObject("selection", selection ?? {}), definition, extensions);
  const run = planRun(seed, size, definition.stream, definition.voice);
  return {
    format: "tallyproof/dataset",
    formatVersion: 1,
    seed,
    size,
    generatorVersion,
    ...(hasPacks && { pack: { name: opened().pack.name, hash: opened().hash } }),
    ...(selected.selection && { selection: selected.selection }),
    ...(extensions.ids.length > 0 && { extensions: extensions.ids }),
    systemPrompt: definition.systemPrompt,
    tools: selected.tools,
    ...writeCases(run, definition, extensions.families, selected),
  };
}

function writeCases(
  run: Run,
  definition: Definition,
  families: readonly Family[],
  { scenesOf, tools }: Selected,
): Pick<Dataset, "haystack" | "toolCases" | "memoryCases"> {
  const taken = new Set<string>();
  const builtIn = definition.write(run, scenesOf, taken);
  for (const output of builtIn) checkToolsOf(output, tools);
  // Each added family works on a copy of what is taken, so it can shift no other.
  const added = families.map((family) => {
    const quota = { ...family.quota, [run.size]: scenesOf(family, run.size) };
    return runExtension(family, tools, (checked) =>
      runFamily(run, { ...checked, quota }, new Set(taken)),
    );
  });
  const outputs = [...builtIn, ...added].map((output) => definition.schedule(output, run));
  if (outputs.every(({ toolCases, memoryCases }) => toolCases.length + memoryCases.length === 0)) {
    throw invalidSelection(
      `The selection leaves a ${run.size} run with no case. Select a family, or give one a quota.`,
    );
  }

  const withKnownValues = knownValueFiller(builtIn.flatMap(({ told }) => told));
  const finishToolCase = (toolCase: ToolCase): ToolCase => {
    const { id, userId, prompt: question, wave = 0, remembered, evidence = [] } = toolCase;
    if (!remembered) return toolCase;
    return {
      ...toolCase,
      remembered: withKnownValues(remembered, { id, userId, question, wave, evidence }),
    };
  };
  return {
    haystack: buildHaystack(
      run,
      outputs.flatMap(({ told }) => told),
    ),
    // Ids are random, so their order is a shuffle that an added case leaves intact.
    toolCases: outputs
      .flatMap(({ toolCases }) => toolCases.map(finishToolCase))
      .sort((a, b) => (a.wave ?? 0) - (b.wave ?? 0) || compareText(a.id, b.id)),
    memoryCases: outputs
      .flatMap(({ memoryCases }) => memoryCases)
      .map((memoryCase) => ({ ...memoryCase, key: withKnownValues(memoryCase.key, memoryCase) }))
      .sort((a, b) => a.wave - b.wave || compareText(a.id, b.id)),
  };
}

function checkToolsOf(output: FamilyOutput, tools: Selected["tools"]): void {
  const missing = missingTool(output, tools);
  if (missing === undefined) return;
  const problem = `The family "${output.toolCases[0]?.family ?? ""}" needs the tool "${missing}"`;
  throw invalidSelection(`${problem}. Select that tool, or leave the family out.`);
}

function checkSize(size: RunSize): void {
  if (RUN_SIZES.includes(size)) return;
  const given = typeof size === "string" ? JSON.stringify(size) : `of type ${typeof size}`;
  throw new InputError(
    "UNKNOWN_SIZE",
    `There is no run size ${given}. Pass one of ${RUN_SIZES.join(", ")}.`,
  );
}
