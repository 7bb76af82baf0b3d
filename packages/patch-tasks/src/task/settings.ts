import { decodeText, InputError, messageOf, validate } from "@tallyproof/core";
import { TEST_REPORT_FORMATS, type TestReportFormat } from "@tallyproof/grader/test-results";
import type { SandboxLimits } from "@tallyproof/sandbox";
import { parse } from "smol-toml";
import * as z from "zod";

/** What a task's `task.toml` says, with the defaults filled in. */
export interface TaskSettings {
  readonly agentTimeoutMs: number;
  readonly testTimeoutMs: number;
  readonly buildTimeoutMs: number;
  readonly limits: Partial<SandboxLimits>;
  /** A ready-made image, used when the task has no Dockerfile. */
  readonly image?: string;
  /** The work tree. Default: the image's `WORKDIR`. */
  readonly workdir?: string;
  /** The id of the user who runs the agent and the tests. Default: the sandbox's own. */
  readonly user?: number;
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

const DEFAULT_TIMEOUT_SECONDS = 600;
const DEFAULT_DISK_MB = 4096;
const MAX_TIMEOUT_SECONDS = 86_400;

/** The schema of an image's name, which must be safe to write into a Dockerfile. */
export function imageNameSchema(): z.ZodType<string> {
  return z.string().regex(/^\w[\w.:/@-]*$/, "expected an image's name, such as python:3.12");
}

function configSchema() {
  const seconds = z.number().min(0.001).max(MAX_TIMEOUT_SECONDS).default(DEFAULT_TIMEOUT_SECONDS);
  const timed = z.object({ timeout_sec: seconds }).prefault({});
  const patterns = z.array(z.string()).default([]);
  // Harbor's tables may hold more than we read. Ours is strict, so that a slip is not ignored.
  const ours = z.strictObject({
    workdir: z.string().startsWith("/").optional(),
    user: z.int().min(0).optional(),
    results: z.enum(TEST_REPORT_FORMATS).optional(),
    protected: patterns,
    editable: patterns,
    local: z.boolean().optional(),
    local_setup: z.string().optional(),
  });
  const environment = z.object({
    build_timeout_sec: seconds,
    docker_image: imageNameSchema().optional(),
    cpus: z.number().min(0.01).optional(),
    memory_mb: z.int().min(16).optional(),
    storage_mb: z.int().min(1).default(DEFAULT_DISK_MB),
  });
  return z.object({
    agent: timed,
    verifier: timed,
    environment: environment.prefault({}),
    metadata: z.object({ tallyproof: ours.prefault({}) }).prefault({}),
  });
}

/**
 * Reads a `task.toml`.
 *
 * @throws {@link InputError} `INVALID_TOML` or `INVALID_FIELD`.
 */
export function parseTaskSettings(bytes: Uint8Array, source: string): TaskSettings {
  const config = validate(configSchema(), parseToml(decodeText(bytes, { source }), source), source);
  const { environment } = config;
  const { local, local_setup, ...ours } = config.metadata.tallyproof;
  return {
    ...ours,
    agentTimeoutMs: Math.round(config.agent.timeout_sec * 1000),
    testTimeoutMs: Math.round(config.verifier.timeout_sec * 1000),
    buildTimeoutMs: Math.round(environment.build_timeout_sec * 1000),
    limits: {
      cpus: environment.cpus,
      memoryMb: environment.memory_mb,
      diskMb: environment.storage_mb,
    },
    image: environment.docker_image,
    runsLocally: local ?? true,
    localSetup: local_setup,
  };
}

function parseToml(text: string, source: string): unknown {
  try {
    return parse(text);
  } catch (cause) {
    throw new InputError("INVALID_TOML", `${source}: ${messageOf(cause).trim()}`, { cause });
  }
}
