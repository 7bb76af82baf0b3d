import { randomBytes } from "node:crypto";
import { posix } from "node:path";
import { type Fault, InfrastructureError, InputError, type SourceFile } from "@tallyproof/core";
import { type BuildOptions, DEFAULT_LIMITS } from "@tallyproof/sandbox";
import { checkSourceFiles, resolveTimeout, sandboxFault } from "@tallyproof/sandbox/adapter";
import { PREPARED_DOCKERFILE, prepareContext } from "./build-context.js";
import { MIB } from "./container-config.js";
import { isRefusal } from "./engine/engine.js";
import { type Progress, readProgress } from "./engine/streams.js";
import { fileEntry, writeTar } from "./engine/tar.js";
import { removeLabelled, SESSION_LABEL } from "./leftovers.js";
import type { Session } from "./session.js";

/** An image on the engine. */
export interface BuiltImage {
  readonly id: string;
  /** Absent if it sets none. */
  readonly workdir?: string;
  readonly volumes: readonly string[];
  remove(): Promise<void>;
}

/** A build's options, with the sandbox's settings. */
export interface BuildRequest extends BuildOptions {
  readonly network: boolean;
  readonly memoryMb: number;
}

type Outcome = { readonly log: string } & (
  { readonly ok: true; readonly image: BuiltImage } | { readonly ok: false; readonly fault: Fault }
);

interface ImageDetails {
  readonly Id: string;
  readonly Config: { readonly WorkingDir?: string; readonly Volumes?: object | null };
}

const BUILD_TIMEOUT_MS = 1_500_000;
const LOG_TAIL_CHARS = 65_536;
const MAX_LOG_CHARS = 67_108_864;
const CPU_PERIOD = 100_000;
/** Anchored, because the engine quotes the Dockerfile in its other errors. */
const OUR_FAILURES = [
  /^(Get|Head) "?https:\/\/(registry-1|auth)\.docker\.io\//,
  /^(toomanyrequests|error pulling image configuration|received unexpected HTTP status: 5)/,
  /^(network \S+ not found|failed to create endpoint)/,
  /^(failed to register layer|write \/|mkdir \/).*no space left on device$/s,
];

/** Builds an image with the engine's classic builder. A build that fails leaves nothing. */
export async function buildImage(
  session: Session,
  files: readonly SourceFile[],
  request: BuildRequest,
): Promise<Outcome> {
  checkSourceFiles(files);
  const timeoutMs = resolveTimeout(request.timeoutMs ?? BUILD_TIMEOUT_MS);
  const buildId = randomBytes(8).toString("hex");
  const label = `tallyproof.build=${buildId}`;
  const tag = `tallyproof-build:${buildId}`;
  const remove = (): Promise<void> => removeLabelled(session.engine, label).catch(() => undefined);

  const deadline = AbortSignal.timeout(timeoutMs);
  const signals = [deadline, session.closing, ...(request.signal ? [request.signal] : [])];
  const signal = AbortSignal.any(signals);
  let log = "";
  let printed = 0;
  try {
    const labels = [`${SESSION_LABEL}=${session.id}`, label];
    const context = prepareContext(files, { labels, network: request.network });
    const labelPairs = labels.map((pair) => pair.split("=") as [string, string]);
    const query = { ...queryOf(request), t: tag, labels: Object.fromEntries(labelPairs) };
    const tar = writeTar(context.map((file) => fileEntry(file, 0)));
    const reply = session.engine.stream("POST", "/build", { query, tar, signal, patient: true });
    for await (const { stream = "", errorDetail } of readProgress(reply)) {
      log = (log + stream).slice(-LOG_TAIL_CHARS);
      if (errorDetail) throw errorOf(errorDetail);
      printed += stream.length;
      if (printed > MAX_LOG_CHARS) throw errorOf({ message: "it printed more than 64 MiB." });
    }
    return { ok: true, image: { ...(await inspect(session, tag)), remove }, log };
  } catch (error) {
    const timedOut = deadline.aborted;
    await remove();
    request.signal?.throwIfAborted();
    await session.checkEngine();
    if (timedOut) {
      const message = `The build was still running after ${timeoutMs / 1000} s.`;
      return { ok: false, fault: sandboxFault("build-timeout", message), log };
    }
    if (!(error instanceof InputError) && !isRefusal(error, 400)) throw error;
    return { ok: false, fault: sandboxFault("build-failed", error.message), log };
  }
}

function queryOf({
  args = {},
  network,
  memoryMb,
}: BuildRequest): Record<string, string | number | boolean | object> {
  return {
    version: "1",
    dockerfile: PREPARED_DOCKERFILE,
    buildargs: args,
    networkmode: network ? "default" : "none",
    memory: memoryMb * MIB,
    memswap: memoryMb * MIB,
    cpuperiod: CPU_PERIOD,
    cpuquota: CPU_PERIOD * DEFAULT_LIMITS.cpus,
    forcerm: true,
    nocache: true,
  };
}

/** Tells a build that the engine could not carry out from one that is wrong. */
export function errorOf({ code, message }: NonNullable<Progress["errorDetail"]>): Error {
  // Only a step of the Dockerfile has an exit code.
  if (code === undefined && OUR_FAILURES.some((pattern) => pattern.test(message))) {
    return new InfrastructureError("BUILD_UNAVAILABLE", `The engine could not build: ${message}`);
  }
  return new InputError("BUILD_FAILED", `The build failed: ${message.slice(0, 1000)}`);
}

async function inspect({ engine }: Session, tag: string): Promise<Omit<BuiltImage, "remove">> {
  const { Id, Config } = await engine.call<ImageDetails>("GET", `/images/${tag}/json`);
  const workdir = posix.resolve("/", Config.WorkingDir ?? "");
  const volumes = Object.keys(Config.Volumes ?? {}).map((path) => posix.resolve("/", path));
  return { id: Id, workdir: workdir === "/" ? undefined : workdir, volumes: [...new Set(volumes)] };
}
