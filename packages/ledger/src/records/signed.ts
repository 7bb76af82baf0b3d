import {
  canonicalJson,
  defineFormat,
  fields,
  type FileFormat,
  hashJson,
  type JsonObject,
} from "@tallyproof/core";
import type { ToolCallTrace } from "@tallyproof/similarity";
import * as z from "zod";
import { jsonObjectSchema, type Subnet, subnetSchema } from "./policy.js";

/** What a miner signs: that this source is its entry on this subnet. */
export interface SubmissionClaim {
  readonly subnet: Subnet;
  readonly hotkey: string;
  /** A label for people. It decides nothing. */
  readonly name: string;
  readonly sourceHash: string;
}

/** A signed claim, as the miner sends it beside the source. */
export interface Ticket {
  readonly format: "tallyproof/ticket";
  readonly formatVersion: 1;
  readonly claim: SubmissionClaim;
  readonly signature: string;
}

/** The public outcome of one validator's run. It is a function of the run's evidence, of at most 64 KiB. */
export interface RunResult {
  readonly score: number;
  readonly standardError?: number;
  readonly runTimeMs?: number;
  readonly costUsd?: number;
  /** From a behaviour stage. */
  readonly toolCalls?: ToolCallTrace;
  /** The reason code that cost the most, and on how many cases. It decides nothing. */
  readonly mainLoss?: { readonly reason: string; readonly cases: number };
  /** Figures to show beside the score. They decide nothing. */
  readonly figures?: Readonly<Record<string, number>>;
}

/** What a validator signs. It names everything about the run, so it fits nowhere else. */
export interface ScoreClaim {
  readonly subnet: Subnet;
  readonly round: number;
  readonly submission: string;
  readonly stage: string;
  readonly validator: string;
  /** The image that this validator ran. */
  readonly imageDigest: string;
  readonly seed: string;
  readonly policyHash: string;
  /** The stage's terms: model, run size, generator version, ruleset hash and the like. */
  readonly terms: JsonObject;
  /** The SHA-256 of the stored transcript, or of the salted private evidence. */
  readonly evidenceHash: string;
  readonly result: RunResult;
}

/** A claim with its validator's signature. */
export interface SignedScore {
  readonly claim: ScoreClaim;
  readonly signature: string;
}

/** The text that a miner's hotkey signs. */
export function submissionMessage(claim: SubmissionClaim): string {
  return `tallyproof/submission/1:${canonicalJson(claim)}`;
}

/** The text that a validator's hotkey signs. */
export function scoreMessage(claim: ScoreClaim): string {
  return `tallyproof/score/1:${canonicalJson(claim)}`;
}

/** A submission's id. One hotkey can enter one source only once, under whatever name. */
export function submissionId({ subnet, hotkey, sourceHash }: SubmissionClaim): string {
  return hashJson({ subnet, hotkey, sourceHash });
}

/** What a miner's commitment on the chain begins with. */
export const COMMITMENT_PREFIX = "tallyproof/submission/1:";

/** The text that a miner commits on the chain. The id covers its hotkey, so a copy is of no use. */
export function commitmentText(claim: SubmissionClaim): string {
  return COMMITMENT_PREFIX + submissionId(claim);
}

/** A score's id. It leaves out the signature, which differs each time that a claim is signed. */
export function scoreId(claim: ScoreClaim): string {
  return hashJson(claim);
}

export function signatureSchema(): z.ZodType<string> {
  return z.string().regex(/^[0-9a-f]{128}$/, "expected 128 lower-case hex digits");
}

export function submissionClaimSchema(): z.ZodType<SubmissionClaim> {
  return z.strictObject({
    subnet: subnetSchema(),
    hotkey: fields.address(),
    name: z.string().min(1).max(64),
    sourceHash: fields.hash(),
  });
}

// A validator signs whatever it likes. These keep it from swelling the ledger or overflowing a sum.
const MAX_RESULT_LENGTH = 65_536;
const MAX_AMOUNT = 1e15;

function runResultSchema(): z.ZodType<RunResult> {
  const amount = z.number().min(0).max(MAX_AMOUNT).optional();
  const label = z.string().max(64);
  const cases = z.array(z.strictObject({ caseId: label, calls: z.array(label) }));
  return z
    .strictObject({
      score: fields.share(),
      standardError: fields.share().optional(),
      runTimeMs: amount,
      costUsd: amount,
      toolCalls: z.strictObject({ seed: z.string(), cases }).optional(),
      mainLoss: z.strictObject({ reason: label, cases: z.int().min(1) }).optional(),
      figures: z.record(label, z.number()).optional(),
    })
    .refine(
      (result) => JSON.stringify(result).length <= MAX_RESULT_LENGTH,
      `expected at most ${MAX_RESULT_LENGTH} characters of JSON`,
    );
}

export function scoreClaimSchema(): z.ZodType<ScoreClaim> {
  return z.strictObject({
    subnet: subnetSchema(),
    round: z.int().min(1),
    submission: fields.hash(),
    stage: z.string(),
    validator: z.string(),
    imageDigest: z.string().max(128),
    seed: z.string().min(1),
    policyHash: fields.hash(),
    terms: jsonObjectSchema(),
    evidenceHash: fields.hash(),
    result: runResultSchema(),
  });
}

/** Reads a {@link Ticket}. */
export const ticketFormat: FileFormat<Ticket> = /* @__PURE__ */ defineFormat<Ticket>(
  "tallyproof/ticket",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/ticket"),
      formatVersion: z.literal(1),
      claim: submissionClaimSchema(),
      signature: signatureSchema(),
    }),
);
