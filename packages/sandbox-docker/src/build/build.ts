import { randomBytes } from "node:crypto";
import { posix } from "node:path";
import {
  encodeText,
  type Fault,
  InfrastructureError,
  InputError,
  type SourceFile,
} from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import type { BuildOptions } from "@tallyproof/sandbox";
import {
  type BuilderOutcome,
  checkSourceFiles,
  type ImageDescription,
  resolveTimeout,
  sandboxFault,
} from "@tallyproof/sandbox/adapter";
import { isRefusal } from "../engine/engine.js";
import { inspectImage, pullIfMissing } from "../engine/images.js";
import { removeLabelled, SESSION_LABEL } from "../leftovers.js";
import type { Session } from "../session.js";
import type { Builder } from "./attempt.js";
import { type BaseImage, baseImagesOf } from "./base-images.js";
import { buildWithBuildKit } from "./buildkit.js";
import { buildClassically } from "./classic.js";
import { needsBuildKit, readDockerfile, refuseRemoteAdd, rewriteDockerfile } from "./context.js";

/** An image on the engine. Its `digest` is the engine's id for it. */
export interface BuiltImage extends ImageDescription {
  readonly session: Session;
}

/** A build's options, with the sandbox's settings. */
export interface BuildRequest extends BuildOptions {
  readonly network: boolean;
  readonly memoryMb: number;
}

type Outcome = BuilderOutcome<BuiltImage>;

const BUILD_TIMEOUT_MS = 1_500_000;
const CONTROL_TIMEOUT_MS = 300_000;
const LOG_TAIL_CHARS = 65_536;
const MAX_LOG_CHARS = 67_108_864;
const MAX_BASE_IMAGES = 32;
/** The API of Docker 24, the first whose BuildKit can be told which sources to refuse. */
const BUILDKIT_API_MINOR = 43;

/**
 * Builds an image. No error's wording tells whose fault a failure is, so that is found by trial:
 * the submission's, if its base images are at hand, and it fails twice while a build of our own
 * succeeds in between. A build that fails leaves nothing.
 */
export async function buildImage(
  session: Session,
  files: readonly SourceFile[],
  request: BuildRequest,
): Promise<Outcome> {
  checkSourceFiles(files);
  const timeoutMs = resolveTimeout(request.timeoutMs ?? BUILD_TIMEOUT_MS);
  let builder: Builder;
  try {
    builder = await prepare(session, files, request);
  } catch (error) {
    request.signal?.throwIfAborted();
    if (!(error instanceof InputError)) throw error;
    return { ok: false, fault: sandboxFault("build-failed", error.message), log: "" };
  }

  const attempt = (): Promise<Outcome> => attemptBuild(session, builder, files, request, timeoutMs);
  const first = await attempt();
  if (first.ok) return first;
  const control = await buildControl(session, builder, request, "0");
  if (!control.ok) {
    const message = `The engine cannot build even a Dockerfile of our own. ${control.fault.message}`;
    throw new InfrastructureError("BUILD_UNAVAILABLE", message);
  }
  return first.fault.code === "build-timeout" ? first : attempt();
}

/** Checks the Dockerfile, pulls what it needs, and chooses a builder that can keep the limits. */
async function prepare(
  session: Session,
  files: readonly SourceFile[],
  request: BuildRequest,
): Promise<Builder> {
  const dockerfile = readDockerfile(files);
  const hasBuildKit = await canLimitBuildKit(session, request);
  if (!hasBuildKit) {
    const modern = dockerfile.instructions.find(needsBuildKit);
    if (modern) {
      const message = `A ${modern.keyword} in the Dockerfile needs BuildKit, which this engine lacks or cannot hold to limits. Use Docker 24 or later, running as root.`;
      throw new InfrastructureError("BUILDKIT_UNAVAILABLE", message);
    }
    if (!request.network) dockerfile.instructions.forEach(refuseRemoteAdd);
  }
  await pullBaseImages(session, baseImagesOf(dockerfile, request.args ?? {}), request);
  return hasBuildKit ? buildWithBuildKit : buildClassically;
}

async function pullBaseImages(
  session: Session,
  images: readonly BaseImage[],
  request: BuildRequest,
): Promise<void> {
  if (images.length > MAX_BASE_IMAGES) {
    const message = `The Dockerfile names more than the limit of ${MAX_BASE_IMAGES} images.`;
    throw new InputError("INVALID_DOCKERFILE", message);
  }
  const late = AbortSignal.timeout(BUILD_TIMEOUT_MS);
  const signal = AbortSignal.any([late, stopOf(session, request)]);
  for (const image of images) {
    await pullIfMissing(session.engine, image, signal).catch((cause: unknown) => {
      // The name is malformed, or the registry answered that it has no such image. That fails the
      // build only if a stage that is needed uses it.
      if (isRefusal(cause, 400, 404)) return;
      const reason = late.aborted ? "it took too long" : messageOf(cause);
      const message = `Could not pull the base image ${image.name} (${reason}). Try again when its registry answers, or pull it yourself.`;
      throw new InfrastructureError("BASE_IMAGE_UNAVAILABLE", message, { cause });
    });
  }
}

/** The engines, by their ids, on which BuildKit was seen to keep to a limit. */
const provenEngines = new Set<string>();

/** Whether a step that takes twice its memory is killed for it. */
async function canLimitBuildKit(session: Session, request: BuildRequest): Promise<boolean> {
  if (session.engine.apiMinor < BUILDKIT_API_MINOR) return false;
  if (provenEngines.has(session.engineId)) return true;
  const hog = "fs.writeSync(1, 'hog' + 'ging'); Buffer.alloc(2 ** 27, 1)";
  const trial = await buildControl(
    session,
    buildWithBuildKit,
    { ...request, memoryMb: 64 },
    hog,
  ).catch((error: unknown) => {
    // An engine that has no BuildKit, such as Podman.
    if (!isRefusal(error, 400, 404, 500, 501)) throw error;
  });
  if (!trial || trial.ok || !trial.log.includes("hogging")) return false;
  provenEngines.add(session.engineId);
  return true;
}

/** Builds a Dockerfile of our own that copies `script` and runs it on Node, and keeps no image. */
async function buildControl(
  session: Session,
  builder: Builder,
  request: BuildRequest,
  script: string,
): Promise<Outcome> {
  const Dockerfile = `FROM ${session.relayImage}\nCOPY control.js /\nRUN ["node", "/control.js"]`;
  const texts = { Dockerfile, "control.js": `const fs = require("node:fs"); ${script}` };
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: encodeText(text) }));
  const outcome = await attemptBuild(session, builder, files, request, CONTROL_TIMEOUT_MS);
  if (outcome.ok) await outcome.image.remove();
  return outcome;
}

async function attemptBuild(
  session: Session,
  builder: Builder,
  files: readonly SourceFile[],
  request: BuildRequest,
  timeoutMs: number,
): Promise<Outcome> {
  const id = randomBytes(8).toString("hex");
  const tag = `tallyproof-build:${id}`;
  const labels = { [SESSION_LABEL]: session.id, "tallyproof.build": id };
  const remove = (): Promise<void> =>
    removeLabelled(session.engine, `tallyproof.build=${id}`).catch(() => undefined);

  const cut = new AbortController();
  const timer = setTimeout(() => {
    const message = `The build was still running after ${timeoutMs / 1000} s.`;
    cut.abort(sandboxFault("build-timeout", message));
  }, timeoutMs);
  let log = "";
  let printed = 0;
  function print(text: string): void {
    log = (log + text).slice(-LOG_TAIL_CHARS);
    printed += text.length;
    if (printed > MAX_LOG_CHARS) cut.abort(failed("it printed more than 64 MiB."));
  }

  const stageLabels = builder === buildClassically ? labels : undefined;
  const dockerfile = rewriteDockerfile(readDockerfile(files), stageLabels);
  const signal = AbortSignal.any([cut.signal, stopOf(session, request)]);
  const { args = {}, network, memoryMb } = request;
  const attempt = { session, files, dockerfile, tag, labels, args, network, memoryMb, signal };
  let fault: Fault | undefined;
  let thrown: unknown;
  try {
    const reason = await builder({ ...attempt, print });
    if (reason === undefined) return { ok: true, image: await describe(session, tag, remove), log };
    fault = failed(reason);
  } catch (error) {
    thrown = error;
    fault = cut.signal.reason as Fault | undefined;
  } finally {
    clearTimeout(timer);
  }
  await remove();
  request.signal?.throwIfAborted();
  await session.checkEngine();
  if (!fault) throw thrown;
  return { ok: false, fault, log };
}

function stopOf({ closing }: Session, { signal }: BuildRequest): AbortSignal {
  return signal ? AbortSignal.any([closing, signal]) : closing;
}

function failed(reason: string): Fault {
  return sandboxFault("build-failed", `The build failed: ${reason.slice(0, 1000)}`);
}

async function describe(
  session: Session,
  tag: string,
  remove: () => Promise<void>,
): Promise<BuiltImage> {
  const { Id, Config } = await inspectImage(session.engine, tag);
  const workdir = posix.resolve("/", Config.WorkingDir ?? "");
  const volumes = Object.keys(Config.Volumes ?? {}).map((path) => posix.resolve("/", path));
  return {
    session,
    digest: Id,
    command: [...(Config.Entrypoint ?? []), ...(Config.Cmd ?? [])],
    workdir: workdir === "/" ? undefined : workdir,
    volumes: [...new Set(volumes)],
    remove,
  };
}
