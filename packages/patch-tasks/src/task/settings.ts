import { decodeText, InputError, validate } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { TEST_REPORT_FORMATS, type TestReportFormat } from "@tallyproof/grader/test-results";
import type { Environment, SandboxLimits } from "@tallyproof/sandbox";
import { parse } from "smol-toml";
import * as z from "zod";
import { notesOn, refuseUnsupported } from "./harbor-keys.js";

/** What a task's `task.toml` says, with the defaults filled in. */
export interface TaskSettings {
  readonly agentTimeoutMs: number;
  readonly testTimeoutMs: number;
  readonly buildTimeoutMs: number;
  readonly limits: Partial<SandboxLimits>;
  /** A ready-made image, used in place of the task's Dockerfile, as Harbor does. */
  readonly image?: string;
  /** The work tree. Default: the image's `WORKDIR`. */
  readonly workdir?: string;
  /** The id of the user who runs the agent and the tests. Default: the sandbox's own. */
  readonly user?: number;
  /** The variables of every command. */
  readonly env?: Environment;
  /** What differs for the agent, the hidden tests and the reference solution. */
  readonly phases?: Readonly<Record<Phase, { readonly user?: number; readonly env?: Environment }>>;
  /** Patterns, as in `.gitignore`, of new files that git leaves out of the agent's diff. */
  readonly ignored?: readonly string[];
  /** What `task.toml` says to no effect, in sentences. */
  readonly notes?: readonly string[];
  /** Where the results are. Default: Harbor's reward and report files. */
  readonly results?: TestReportFormat;
  /** Patterns, as in `.gitignore`, of more paths that a patch may not change. */
  readonly protected: readonly string[];
  /** Patterns of paths that a patch may change although they are protected by default. */
  readonly editable: readonly string[];
  /** False if the work tree exists only inside the image. */
  readonly runsLocally: boolean;
  /** What a sandbox that builds no image runs in place of the Dockerfile's `RUN` lines. */
  readonly localSetup?: string;
}

export type Phase = "agent" | "verifier" | "solution";

const DEFAULT_TIMEOUT_SECONDS = 600;
const DEFAULT_DISK_MB = 4096;
const MAX_TIMEOUT_SECONDS = 86_400;

/** The schema of an image's name, which must be safe to write into a Dockerfile. */
export function imageNameSchema(): z.ZodType<string> {
  return z.string().regex(/^\w[\w.:/@-]*$/, "expected an image's name, such as python:3.12");
}

/** Harbor fills `${NAME}` from the host, whose secrets and whims must not reach a score. */
function variablesSchema() {
  const value = z
    .string()
    .refine(
      (text) => !/^\$\{[^}:]+\}$/.test(text),
      "expected a value or ${NAME:-default}, since the host's variables are never read",
    )
    .transform((text) => /^\$\{[^}:]+:-(.*)\}$/.exec(text)?.[1] ?? text);
  return z.record(z.string().regex(/^[A-Za-z_]\w*$/), value).optional();
}

const MB_PER_UNIT = { G: 1024, M: 1, K: 1 / 1024 };

/** The older `memory` and `storage`, in MiB. */
function sizeSchema(least: number) {
  return z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^[\d.]+ ?[GMK]$/, "expected a size such as 8G or 512M")
    .transform((text) => {
      const unit = MB_PER_UNIT[text.slice(-1) as keyof typeof MB_PER_UNIT];
      return Math.trunc(Number(text.slice(0, -1)) * unit);
    })
    .pipe(z.int().min(least))
    .optional();
}

function environmentSchema(seconds: z.ZodDefault<z.ZodNumber>) {
  const table = z.object({
    build_timeout_sec: seconds,
    docker_image: imageNameSchema().optional(),
    workdir: z.string().startsWith("/").optional(),
    env: variablesSchema(),
    cpus: z.number().min(0.01).optional(),
    memory: sizeSchema(16),
    memory_mb: z.int().min(16).optional(),
    storage: sizeSchema(1),
    storage_mb: z.int().min(1).optional(),
  });
  const agree = (old?: number, now?: number): boolean => (old ?? now) === (now ?? old);
  return table
    .refine((it) => agree(it.memory, it.memory_mb), "expected memory and memory_mb to agree")
    .refine((it) => agree(it.storage, it.storage_mb), "expected storage and storage_mb to agree");
}

function configSchema() {
  const seconds = z.number().min(0.001).max(MAX_TIMEOUT_SECONDS).default(DEFAULT_TIMEOUT_SECONDS);
  const userName = z.string().regex(/^(root|\d+)$/, "expected root, or the user's number");
  const user = z
    .union([z.int().min(0), userName], "expected root, or the user's number")
    .transform((given) => (given === "root" ? 0 : Number(given)))
    .optional();
  const patterns = z.array(z.string()).default([]);
  // Harbor ignores a key that it does not know. Our table is strict, so that a slip is not ignored.
  const ours = z.strictObject({
    workdir: z.string().startsWith("/").optional(),
    user: z.int().min(0).optional(),
    results: z.enum(TEST_REPORT_FORMATS).optional(),
    protected: patterns,
    editable: patterns,
    ignored: z.array(z.string()).optional(),
    local: z.boolean().optional(),
    local_setup: z.string().optional(),
  });
  return z.object({
    agent: z.object({ timeout_sec: seconds, user }).prefault({}),
    verifier: z.object({ timeout_sec: seconds, user, env: variablesSchema() }).prefault({}),
    solution: z.object({ env: variablesSchema() }).prefault({}),
    environment: environmentSchema(seconds).prefault({}),
    metadata: z.object({ tallyproof: ours.prefault({}) }).prefault({}),
  });
}

/**
 * Reads the `task.toml` of the task in `folder`, which holds these `paths`.
 *
 * @throws {@link InputError} `INVALID_TOML`, `UNSUPPORTED_TASK` or `INVALID_FIELD`.
 */
export function parseTaskSettings(
  bytes: Uint8Array,
  folder: string,
  paths: readonly string[],
): TaskSettings {
  const source = `${folder}/task.toml`;
  const written = parseToml(decodeText(bytes, { source }), source);
  refuseUnsupported(written, paths, folder);
  const config = validate(configSchema(), written, source);
  const { agent, verifier, solution, environment } = config;
  const { local, local_setup, ...ours } = config.metadata.tallyproof;
  return {
    workdir: environment.workdir,
    ...ours,
    agentTimeoutMs: Math.round(agent.timeout_sec * 1000),
    testTimeoutMs: Math.round(verifier.timeout_sec * 1000),
    buildTimeoutMs: Math.round(environment.build_timeout_sec * 1000),
    limits: {
      cpus: environment.cpus,
      memoryMb: environment.memory_mb ?? environment.memory,
      diskMb: environment.storage_mb ?? environment.storage ?? DEFAULT_DISK_MB,
    },
    image: environment.docker_image,
    env: environment.env,
    phases: {
      agent: { user: agent.user },
      verifier: { user: verifier.user, env: verifier.env },
      solution: { user: agent.user, env: solution.env },
    },
    notes: notesOn(written, config),
    runsLocally: local ?? true,
    localSetup: local_setup,
  };
}

function parseToml(text: string, source: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (cause) {
    throw new InputError("INVALID_TOML", `${source}: ${messageOf(cause).trim()}`, { cause });
  }
}
