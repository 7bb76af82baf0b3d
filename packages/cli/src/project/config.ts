import {
  decodeText,
  defineFormat,
  fields,
  type FileFormat,
  type Json,
  parseJson,
} from "@tallyproof/core";
import type { IncentiveConfig } from "@tallyproof/incentive";
import { incentiveConfigSchema } from "@tallyproof/incentive/internal";
import type { Holds, OnChainPolicy, Subnet } from "@tallyproof/ledger";
import { holdsSchema, onChainSchema, subnetSchema } from "@tallyproof/ledger/internal";
import stripJsonComments from "strip-json-comments";
import * as z from "zod";
import { type ClusterConfig, clusterConfigSchema } from "../cluster-config.js";
import { readInput } from "../files/read-input.js";

/** The config's name in a project's folder. */
export const CONFIG_FILE = "tallyproof.config.jsonc";

/** The rules that the owner signs, as a person writes them. */
export interface PolicyConfig {
  readonly subnet: Subnet;
  readonly owner: string;
  readonly validators: readonly string[];
  readonly challenge: string;
  readonly params?: Json;
  readonly assets?: Readonly<
    Record<string, { readonly path: string; readonly sealedUntil?: string }>
  >;
  /** For a challenge of your own. Checked as the policy is drafted. */
  readonly model?: Json;
  readonly deadlineHours?: number;
  readonly seedBlockDelay?: number;
  /** Checked together with the challenge's own defaults. */
  readonly originality?: Readonly<Record<string, Json>>;
  readonly starterKit: readonly string[];
  readonly libraries: readonly string[];
  readonly background?: string;
  readonly incentive?: IncentiveConfig;
  readonly holds?: Holds;
  readonly onChain?: OnChainPolicy;
  readonly roundRules?: 1 | 2;
}

/** One party's config. Paths are relative to its file. Only the keeper's needs `policy`. */
export interface Config {
  readonly format: "tallyproof/config";
  readonly formatVersion: 1;
  readonly policy?: PolicyConfig;
  readonly keys: readonly string[];
  readonly submissions: string;
  readonly private: string;
  /** `practice`, a node's URL, or the path of a chain export. */
  readonly chain?: string;
  readonly sandbox?: "docker" | "kubernetes" | "local";
  readonly kubernetes?: ClusterConfig;
  readonly concurrency: number;
  readonly plugins: readonly string[];
  readonly tasks?: string;
  readonly upstream?: {
    readonly url: string;
    readonly keyVariable?: string;
    readonly embeddingUrl?: string;
  };
}

function configSchema(): z.ZodType<Config> {
  const path = z.string().min(1);
  const paths = z.array(path).default([]);
  const policy = z.strictObject({
    subnet: subnetSchema(),
    owner: fields.address(),
    validators: z.array(fields.address()),
    challenge: z.string().default("harness@1"),
    params: fields.json().optional(),
    assets: z
      .record(z.string(), z.strictObject({ path, sealedUntil: fields.time().optional() }))
      .optional(),
    model: fields.json().optional(),
    deadlineHours: z.number().optional(),
    seedBlockDelay: z.int().optional(),
    originality: z.record(z.string(), fields.json()).optional(),
    starterKit: paths,
    libraries: paths,
    background: path.optional(),
    incentive: incentiveConfigSchema().optional(),
    holds: holdsSchema().optional(),
    onChain: onChainSchema().optional(),
    roundRules: z.literal([1, 2]).optional(),
  });
  const upstream = z.strictObject({
    url: z.string(),
    keyVariable: z.string().optional(),
    embeddingUrl: z.string().optional(),
  });
  return z.strictObject({
    $schema: z.string().optional(),
    format: z.literal("tallyproof/config"),
    formatVersion: z.literal(1),
    policy: policy.optional(),
    keys: paths,
    submissions: path.default("submissions"),
    private: path.default("private"),
    chain: path.optional(),
    sandbox: z.enum(["docker", "kubernetes", "local"]).optional(),
    kubernetes: clusterConfigSchema().optional(),
    concurrency: z.int().min(1).max(1024).default(1),
    plugins: paths,
    tasks: path.optional(),
    upstream: upstream.optional(),
  });
}

/** Reads a {@link Config} whose comments are gone. */
export const configFormat: FileFormat<Config> = defineFormat<Config>(
  "tallyproof/config",
  1,
  configSchema,
);

/** Reads a file of JSON that may have comments and trailing commas. */
export async function readCommentedJson(path: string): Promise<unknown> {
  const text = decodeText(await readInput(path), { source: path });
  // A lone CR must end a comment too.
  return parseJson(stripJsonComments(text.replace(/\r\n?/g, "\n"), { trailingCommas: true }), path);
}
