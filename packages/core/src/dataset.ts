import * as z from "zod";
import { type AnswerKey, answerKeySchema } from "./answer-key.js";
import { type ArgumentMatcher, argumentMatcherSchema } from "./argument-matcher.js";
import { type CaseSelection, caseSelectionSchema } from "./case-selection.js";
import { defineFormat, fields, type FileFormat } from "./format.js";
import { compiled } from "./internal/compiled.js";
import type { JsonObject } from "./json.js";

/** The run sizes, smallest first. */
export const RUN_SIZES = ["small", "medium", "full"] as const;
export type RunSize = (typeof RUN_SIZES)[number];

/** A tool that the harness may call. */
export interface ToolDefinition {
  readonly name: string;
  readonly description: string;
  /** A JSON Schema of its arguments. */
  readonly parameters: JsonObject;
  /** A retrieval: the harness answers it from its own memory, and the mock server does not. */
  readonly retrieval?: boolean;
}

/** One exchange between a user and the assistant. */
export interface ConversationPair {
  readonly id: string;
  readonly sessionId: string;
  /** RFC 3339. */
  readonly timestamp: string;
  readonly prompt: string;
  readonly response: string;
}

/** A topic that groups conversation pairs. */
export interface Subject {
  readonly id: string;
  readonly title: string;
  readonly description: string;
}

/** What one `/seed` request adds to one user's memory. */
export interface SeedBatch {
  readonly userId: string;
  /** Each wave is seeded before its cases are asked. */
  readonly wave: number;
  readonly pairs: readonly ConversationPair[];
  readonly subjects: readonly Subject[];
  readonly links: readonly { readonly subjectId: string; readonly pairId: string }[];
}

/** A call that a tool case wants. */
export interface ExpectedCall {
  readonly name: string;
  /** For each required argument, the values of which it must contain one. */
  readonly requiredArgs: Readonly<Record<string, readonly string[]>>;
  /**
   * Arguments with a comparison of their own, each in place of any entry in `requiredArgs` of the
   * same name. `default@2` reads them, and `default@1` does not.
   */
  readonly matchers?: Readonly<Record<string, ArgumentMatcher>>;
  readonly forbiddenArgs?: readonly string[];
}

/** What the mock server answers when a case calls `tool`. */
export interface ToolFixture {
  readonly tool: string;
  readonly result: string;
  /** Served only if the call's arguments contain this text, so that a chain cannot be skipped. */
  readonly needs?: string;
  /** The error that the first call gets, in a case about recovery. */
  readonly failFirst?: string;
}

/** A request that is graded on the tools it makes the harness call. */
export interface ToolCase {
  readonly id: string;
  readonly family: string;
  readonly userId: string;
  readonly prompt: string;
  /** Asked once this wave is seeded, among its memory cases. Default 0. */
  readonly wave?: number;
  /** Empty when no call is right. */
  readonly expectedCalls: readonly ExpectedCall[];
  /** The calls may come in any order. */
  readonly unordered?: boolean;
  /** Calls beyond this many cost discipline. */
  readonly maxCalls?: number;
  readonly allowExtraCalls?: boolean;
  readonly fixtures?: readonly ToolFixture[];
  /** The answer must quote `needle`, which only a served result holds, and not `decoy`. */
  readonly resultUsage?: { readonly needle: string; readonly decoy?: string };
  /** For a case answered from the harness's own memory: the fact that the answer must give. */
  readonly remembered?: AnswerKey;
  /** Ids of the pairs that the case depends on. */
  readonly evidence?: readonly string[];
}

/** A question that is graded on the answer's text. */
export interface MemoryCase {
  readonly id: string;
  readonly family: string;
  readonly userId: string;
  readonly question: string;
  /** RFC 3339. When the question is put, if the harness is to be told. */
  readonly askedAt?: string;
  /** Asked once this wave is seeded. At least 1. */
  readonly wave: number;
  readonly key: AnswerKey;
  /** Ids of the pairs, or of the earlier cases, that settle the answer. */
  readonly evidence: readonly string[];
  /** Shared by the cases that ask one thing in different words. */
  readonly twinGroup?: string;
  /** The case that the canary gate reads. */
  readonly canary?: boolean;
}

/** Everything that one seed generates, answers included. The harness never sees this file. */
export interface Dataset {
  readonly format: "tallyproof/dataset";
  readonly formatVersion: 1;
  readonly seed: string;
  readonly size: RunSize;
  /** 0 for a dataset that was imported, and not generated. */
  readonly generatorVersion: number;
  /** The wording pack, from generator version 3 on. */
  readonly pack?: { readonly name: string; readonly hash: string };
  readonly selection?: CaseSelection;
  /** Versioned ids of the families and tools that were added from outside the generator. */
  readonly extensions?: readonly string[];
  readonly systemPrompt: string;
  readonly tools: readonly ToolDefinition[];
  /** In the order of seeding. */
  readonly haystack: readonly SeedBatch[];
  readonly toolCases: readonly ToolCase[];
  readonly memoryCases: readonly MemoryCase[];
}

function seedBatchSchema(): z.ZodType<SeedBatch> {
  const text = z.string();
  return z.object({
    userId: text,
    wave: z.int().min(0),
    pairs: z.array(
      z.object({ id: text, sessionId: text, timestamp: text, prompt: text, response: text }),
    ),
    subjects: z.array(z.object({ id: text, title: text, description: text })),
    links: z.array(z.object({ subjectId: text, pairId: text })),
  });
}

function toolCaseSchema(): z.ZodType<ToolCase> {
  const text = z.string();
  const texts = z.array(text);
  return z.object({
    id: text,
    family: text,
    userId: text,
    prompt: text,
    wave: z.int().min(0).optional(),
    expectedCalls: z.array(
      z.object({
        name: text,
        requiredArgs: z.record(text, texts),
        matchers: z.record(text, argumentMatcherSchema()).optional(),
        forbiddenArgs: texts.optional(),
      }),
    ),
    unordered: z.boolean().optional(),
    maxCalls: z.int().min(0).optional(),
    allowExtraCalls: z.boolean().optional(),
    fixtures: z
      .array(
        z.object({ tool: text, result: text, needs: text.optional(), failFirst: text.optional() }),
      )
      .optional(),
    resultUsage: z.object({ needle: text, decoy: text.optional() }).optional(),
    remembered: answerKeySchema().optional(),
    evidence: texts.optional(),
  });
}

function memoryCaseSchema(): z.ZodType<MemoryCase> {
  const text = z.string();
  return z.object({
    id: text,
    family: text,
    userId: text,
    question: text,
    askedAt: text.optional(),
    wave: z.int().min(1),
    key: answerKeySchema(),
    evidence: z.array(text),
    twinGroup: text.optional(),
    canary: z.boolean().optional(),
  });
}

/** Reads `dataset.json`. */
export const datasetFormat: FileFormat<Dataset> = /* @__PURE__ */ defineFormat<Dataset>(
  "tallyproof/dataset",
  1,
  () =>
    compiled(
      z.object({
        format: z.literal("tallyproof/dataset"),
        formatVersion: z.literal(1),
        seed: z.string().min(1),
        size: z.enum(RUN_SIZES),
        generatorVersion: z.int().min(0),
        pack: z.object({ name: z.string(), hash: fields.hash() }).optional(),
        selection: caseSelectionSchema().optional(),
        extensions: z.array(z.string()).optional(),
        systemPrompt: z.string(),
        tools: z.array(
          z.object({
            name: z.string(),
            description: z.string(),
            parameters: z.record(z.string(), fields.json()),
            retrieval: z.boolean().optional(),
          }),
        ),
        haystack: z.array(seedBatchSchema()),
        toolCases: z.array(toolCaseSchema()),
        memoryCases: z.array(memoryCaseSchema()),
      }),
    ),
);
