import { defineFormat, fields, type FileFormat } from "@tallyproof/core";
import { once } from "@tallyproof/core/internal";
import type { SetWeightsPayload } from "@tallyproof/incentive";
import * as z from "zod";
import { blockSchema, chainChangesSchema, chainSnapshotSchema } from "./chain.js";
import { policySchema } from "./policy.js";
import type {
  Amendment,
  BuildOutcome,
  Consensus,
  OriginalityFinding,
  LedgerRecord,
} from "./record.js";
import { scoreClaimSchema, signatureSchema, submissionClaimSchema } from "./signed.js";

export function amendmentSchema(): z.ZodType<Amendment> {
  const reason = z.string().min(1).max(1000);
  return z.discriminatedUnion("action", [
    z.object({ action: z.literal("policy"), policy: policySchema() }),
    z.object({ action: z.literal("void"), score: fields.hash(), reason }),
    z.object({ action: z.literal("reinstate"), submission: fields.hash(), reason }),
    z.object({ action: z.enum(["release", "reject"]), submission: fields.hash(), reason }),
    z.object({ action: z.literal("abandon"), round: z.int().min(1), reason }),
    z.object({ action: z.literal("reveal"), asset: fields.hash() }),
    z.object({ action: z.enum(["ban", "unban"]), miner: fields.address(), reason }),
  ]);
}

function buildOutcomeSchema(): z.ZodType<BuildOutcome> {
  const text = z.string();
  return z.discriminatedUnion("status", [
    z.object({ status: z.literal("built"), imageDigest: text, fingerprint: fields.hash() }),
    z.object({
      status: z.enum(["failed", "deferred"]),
      code: text,
      message: text,
      fingerprint: fields.hash().optional(),
    }),
  ]);
}

function findingSchema(): z.ZodType<OriginalityFinding> {
  return z.object({
    verdict: z.enum(["passed", "rejected"]),
    reason: z.string(),
    duplicateOf: fields.hash().optional(),
    similarityToOthers: fields.share().optional(),
    logged: z.array(z.object({ with: fields.hash(), similarity: fields.share() })),
    legibility: z
      .object({
        opaqueShare: fields.share(),
        opaqueBytes: z.int().min(0),
        ownTokens: z.int().min(0),
      })
      .optional(),
  });
}

function consensusSchema(): z.ZodType<Consensus> {
  const [stage, score] = [z.string(), fields.share()];
  return z.discriminatedUnion("outcome", [
    z.object({ outcome: z.literal("scored"), score }),
    z.object({ outcome: z.literal("screened-out"), stage, score }),
    z.object({ outcome: z.literal("no-quorum"), stage }),
  ]);
}

function payloadSchema(): z.ZodType<SetWeightsPayload> {
  const u16 = z.int().min(0).max(65_535);
  return z.object({
    netuid: u16,
    uids: z.array(u16),
    weights: z.array(u16),
    mechid: u16.optional(),
    version_key: z.int().min(0).optional(),
  });
}

function recordSchema() {
  const [text, hash, signature] = [z.string(), fields.hash(), signatureSchema()];
  const round = z.int().min(1);
  const stageRef = { round, submission: hash, stage: text };
  const link = {
    format: z.literal("tallyproof/ledger-record"),
    formatVersion: z.literal([1, 2]),
    index: z.int().min(1),
    time: fields.time(),
    previous: hash,
    hash,
  };
  const record = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
    z.object({ ...link, type: z.literal(type), ...shape });

  return z.discriminatedUnion("type", [
    record("amendment", { amendment: amendmentSchema(), signature }),
    record("submission", {
      claim: submissionClaimSchema(),
      signature,
      committed: blockSchema().optional(),
    }),
    record("round", { round, chain: chainSnapshotSchema() }),
    record("build", { submission: hash, outcome: buildOutcomeSchema() }),
    record("fingerprint", { submission: hash, fingerprint: hash.nullable() }),
    record("comparison", {
      submission: hash,
      stage: z.enum(["first", "second"]),
      finding: findingSchema(),
    }),
    record("seal", { seedBlock: z.int().min(0), block: blockSchema().optional() }),
    record("reseal", { block: blockSchema() }),
    record("seed", { block: blockSchema() }),
    record("assignment", { ...stageRef, validators: z.array(text) }),
    record("reassignment", {
      ...stageRef,
      from: text,
      to: text.nullable(),
      cause: z.enum(["deadline", "conflict", "voided"]),
    }),
    record("score", {
      claim: scoreClaimSchema(),
      signature,
      confirmed: z.literal(true).optional(),
      refuted: z.string().min(1).max(1000).optional(),
    }),
    record("consensus", { round, submission: hash, consensus: consensusSchema() }),
    record("hold", {
      submission: hash,
      cause: z.enum(["opaque", "little-own-code", "new-champion"]),
    }),
    record("clock", { block: blockSchema() }),
    record("weights", {
      round,
      policyHash: hash,
      champion: hash.nullable(),
      weights: z.record(text, fields.share()),
      payload: payloadSchema().nullable(),
    }),
  ]);
}

/** What a line may hold: a record, one in short, or the end of a segment. */
function lineSchema(): z.ZodType {
  const whole = recordSchema();
  const ofType = (type: string): z.ZodObject =>
    whole.options.find(({ shape }) => shape.type.value === type) as z.ZodObject;
  const short = { formatVersion: z.literal(2) };
  const chain = chainSnapshotSchema().omit({ neurons: true }).extend(chainChangesSchema().shape);
  return z.union([
    whole,
    ofType("round").extend({ ...short, chain }),
    ofType("weights").omit({ weights: true, payload: true }).extend(short),
    z.object({ format: z.literal("tallyproof/ledger-record"), ...short, continuedIn: z.string() }),
  ]);
}

function recordFormat(): FileFormat<LedgerRecord> {
  const format = defineFormat<LedgerRecord>("tallyproof/ledger-record", 2, recordSchema);
  return { ...format, schema: once(lineSchema) as () => z.ZodType<LedgerRecord> };
}

/** Reads one whole record. Its schema also covers short lines, which only `readLog` can fill in. */
export const ledgerRecordFormat: FileFormat<LedgerRecord> = /* @__PURE__ */ recordFormat();
