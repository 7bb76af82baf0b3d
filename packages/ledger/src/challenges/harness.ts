import {
  builtInRulesets,
  type Report,
  type Ruleset,
  rulesetHash,
  scoreRun,
} from "@tallyproof/composite";
import {
  type CaseSelection,
  type Dataset,
  datasetFormat,
  InputError,
  type Json,
  RUN_SIZES,
  type RunSize,
  sha256,
  sum,
  type Transcript,
  transcriptFormat,
  validate,
} from "@tallyproof/core";
import { canonicalBytes, caseSelectionSchema, transcriptRoom } from "@tallyproof/core/internal";
import { type Ingredients, regenerateDataset } from "@tallyproof/dataset-generator";
import { keepPack } from "@tallyproof/dataset-generator/internal";
import { metadataFromTranscript } from "@tallyproof/similarity";
import * as z from "zod";
import type { RunResult } from "../records/signed.js";
import { type ChallengeRules, RULES_NOT_AT_HAND, type RunSpec } from "./challenge-rules.js";
import { mainLossOf } from "./main-loss.js";

/** What plug-ins add to the harness challenge. */
export interface HarnessExtensions extends Ingredients {
  readonly rulesets?: readonly Ruleset[];
  /** Hashes datasets in place of the portable `sha256`, which is ten times slower than Node's. */
  readonly sha256?: (bytes: Uint8Array) => string;
}

/** One harness run, recomputed. */
export interface HarnessRun {
  readonly dataset: Dataset;
  readonly transcript: Transcript;
  readonly report: Report;
}

/** The harness challenge's rules, with the steps that `grade` takes. */
export interface HarnessRules extends ChallengeRules {
  readonly dataset: (run: RunSpec) => Dataset;
  readonly recompute: (run: RunSpec, evidence: Json) => HarnessRun;
}

interface GradingTerms {
  readonly model: { readonly name: string } | null;
  readonly size: RunSize;
  readonly generatorVersion: number;
  /** The hash of the wording pack, from generator version 3 on. */
  readonly pack?: string | undefined;
  /** The asset that holds the pack, or the very dataset that every run gets. */
  readonly asset?: "pack" | "dataset" | undefined;
  readonly selection?: CaseSelection | undefined;
  readonly ruleset: string;
  readonly rulesetHash: string;
  /** Ids of the families and tools that plug-ins add. */
  readonly extensions: readonly string[];
}

function gradingTermsSchema(): z.ZodType<GradingTerms> {
  return z.object({
    model: z.object({ name: z.string() }).nullable(),
    size: z.enum(RUN_SIZES),
    generatorVersion: z.int(),
    pack: z.string().optional(),
    asset: z.enum(["pack", "dataset"]).optional(),
    selection: caseSelectionSchema().optional(),
    ruleset: z.string(),
    rulesetHash: z.string(),
    extensions: z.array(z.string()),
  });
}

function notAtHand(what: string): InputError {
  return new InputError(RULES_NOT_AT_HAND, `${what} needs a release or plug-in that has it.`);
}

const ROOM_WITH_HEADER = 1.02;

/** The rules of `harness@1`: the evidence is a transcript, and the score is its composite. */
export function harnessRules(extensions: HarnessExtensions = {}): HarnessRules {
  const { rulesets = [] } = extensions;
  const digest = extensions.sha256 ?? sha256;
  const schema = gradingTermsSchema();
  const termsOf = ({ stage }: RunSpec): GradingTerms => validate(schema, stage.terms, "The terms");
  const known = new Map([...builtInRulesets, ...rulesets].map((each) => [rulesetHash(each), each]));

  // All the runs of a season share one asset, and checking it takes longer than a run.
  let last: { content: unknown; opened: ReturnType<typeof keepPack> } | undefined;
  function packIn(content: unknown): ReturnType<typeof keepPack> {
    if (!last || last.content !== content)
      last = { content, opened: keepPack(content, "The asset pack") };
    return last.opened;
  }

  function dataset(run: RunSpec): Dataset {
    const { pack: named, asset, ...terms } = termsOf(run);
    const content = asset && run.assets?.[asset];
    if (asset && content === undefined) throw notAtHand(`The asset ${asset}`);
    if (asset === "dataset") return datasetFormat.validate(content, "The asset dataset");
    const { pack, hash = named } = asset ? packIn(content) : {};
    const recipe = { ...terms, seed: run.seed, pack: hash === undefined ? undefined : { hash } };
    const made = regenerateDataset(recipe, pack ? { ...extensions, packs: [pack] } : extensions);
    if (made) return made;
    const parts = [...(hash === undefined ? [] : [`the pack ${hash}`]), ...terms.extensions];
    const added = parts.length > 0 ? ` with ${parts.join(", ")}` : "";
    throw notAtHand(`Generator version ${terms.generatorVersion}${added}`);
  }

  function recompute(run: RunSpec, evidence: Json): HarnessRun {
    const terms = termsOf(run);
    const ruleset = known.get(terms.rulesetHash);
    if (!ruleset) throw notAtHand(`The ruleset ${terms.ruleset}`);
    const transcript = transcriptFormat.validate(evidence, "The transcript");
    const [used, frozen] = [transcript.modelUsage?.model, terms.model?.name];
    if (used !== frozen) {
      const problem = `used ${used ?? "no model"}, and the policy says ${frozen ?? "none"}`;
      throw new InputError("MODEL_MISMATCH", `The run ${problem}.`);
    }
    const cases = dataset(run);
    const datasetHash = digest(canonicalBytes(cases));
    const report = scoreRun(cases, transcript, { ruleset, datasetHash });
    return { dataset: cases, transcript, report };
  }

  return {
    id: "harness@1",
    dataset,
    recompute,
    grade: (run, evidence) => resultOf(run, recompute(run, evidence)),
    canFill(run, bytes) {
      if (bytes <= transcriptRoom(0)) return true;
      const { toolCases, memoryCases } = dataset(run);
      return bytes <= ROOM_WITH_HEADER * transcriptRoom(toolCases.length + memoryCases.length);
    },
  };
}

function resultOf({ stage }: RunSpec, { transcript, report }: HarnessRun): RunResult {
  const { composite, standardError, toolMean, memoryMean, gates } = report;
  const factors = Object.fromEntries(gates.map(({ name, factor }) => [name, factor]));
  const latencies = transcript.cases.map(({ latencyMs }) => Math.round(latencyMs));
  return {
    score: composite,
    standardError,
    runTimeMs: sum(latencies),
    costUsd: transcript.modelUsage?.costUsd,
    toolCalls: stage.role === "behaviour" ? traceOf(transcript) : undefined,
    mainLoss: mainLossOf(transcript, report),
    figures: { toolMean, memoryMean, ...factors },
  };
}

// A harness chooses how many calls it makes, and its result must fit in a record all the same.
const MAX_TRACED_CALLS = 16;

function traceOf(transcript: Transcript): RunResult["toolCalls"] {
  const cases = transcript.cases.map((record) => ({
    ...record,
    observedCalls: record.observedCalls.slice(0, MAX_TRACED_CALLS),
  }));
  return metadataFromTranscript({ ...transcript, cases }).toolCalls;
}
