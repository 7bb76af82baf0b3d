import { InputError, type MemoryCase, type Random, type ToolCase } from "@tallyproof/core";
import type { Family, MemoryDraft, ToolDraft } from "../family.js";
import { sentence } from "./english.js";
import { drawId } from "./ids.js";
import type { Run, ToldPair } from "./run.js";
import { createStage } from "./scene.js";

/** All that one family adds to a dataset. */
export interface FamilyOutput {
  readonly told: readonly ToldPair[];
  readonly toolCases: readonly ToolCase[];
  readonly memoryCases: readonly MemoryCase[];
}

/** The family whose cases the canary gate reads. */
export const CANARY_FAMILY = "canary";

/** Ends the name under which a family's `readsBack` cases are reported. */
export const READ_BACK_SUFFIX = "-read";

/** Writes a family's quota of scenes, on a stream that no other family touches. */
export function runFamily(run: Run, family: Family, taken: Set<string>): FamilyOutput {
  const random = run.random.fork(`family ${family.name}`);
  const { sceneAt, told } = createStage(run, { random, taken, earlyOnly: family.kind === "tool" });
  const author = { run, random, family: family.name, told };
  return collectCases(author, family.quota[run.size], (index) => family.generate(sceneAt(index)));
}

/** A family at work. `told` grows as it writes. */
interface Author {
  readonly run: Run;
  readonly random: Random;
  readonly family: string;
  readonly told: readonly ToldPair[];
}

/** Writes `scenes` scenes, and makes cases of their drafts. */
export function collectCases(
  author: Author,
  scenes: number,
  write: (index: number) => ToolDraft | MemoryDraft | readonly MemoryDraft[],
): FamilyOutput {
  const { told } = author;
  const toolCases: ToolCase[] = [];
  const memoryCases: MemoryCase[] = [];

  for (let index = 0; index < scenes; index++) {
    const toldBefore = told.length;
    const drafts = write(index);
    if ("expectedCalls" in drafts) {
      toolCases.push(toolCaseOf(drafts, author));
    } else {
      // Decoys count too: a case is not asked until all that could mislead has been seeded.
      const wave = Math.max(1, ...told.slice(toldBefore).map((pair) => pair.wave));
      memoryCases.push(...memoryCasesOf(asList(drafts), wave, author));
    }
  }
  return { told, toolCases, memoryCases };
}

function toolCaseOf(draft: ToolDraft, { run, random, family }: Author): ToolCase {
  const { prompt, ...rest } = draft;
  const limit = draft.allowExtraCalls ? {} : { maxCalls: draft.expectedCalls.length };
  const id = drawId(random);
  return { id, family, userId: run.mainUserId, prompt: run.finish(prompt), ...limit, ...rest };
}

function memoryCasesOf(drafts: readonly MemoryDraft[], wave: number, author: Author): MemoryCase[] {
  const { run, random, family } = author;
  const cases: MemoryCase[] = [];
  for (const { question, key, evidence, secondUser, readsBack } of drafts) {
    const write = readsBack ? lastCaseOf(cases) : undefined;
    const wordings = asList(question);
    const shared = {
      wave: write ? write.wave + 1 : wave,
      key,
      evidence: write ? [...evidence, write.id] : evidence,
      ...(wordings.length > 1 ? { twinGroup: drawId(random) } : {}),
      ...(family === CANARY_FAMILY ? { canary: true } : {}),
    };
    for (const wording of wordings) {
      cases.push({
        id: drawId(random),
        family: write ? family + READ_BACK_SUFFIX : family,
        userId: secondUser ? run.secondUserId : run.mainUserId,
        question: sentence(wording),
        ...shared,
      });
    }
  }
  return cases;
}

function asList<Item>(oneOrMore: Item | readonly Item[]): readonly Item[] {
  return Array.isArray(oneOrMore) ? (oneOrMore as Item[]) : [oneOrMore as Item];
}

function lastCaseOf(cases: readonly MemoryCase[]): MemoryCase {
  const last = cases.at(-1);
  if (last) return last;
  throw new InputError("INVALID_FAMILY", "A case reads back nothing. Return the write before it.");
}
