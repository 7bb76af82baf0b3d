import type { SourceFile } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import { type BuildOptions, DEFAULT_LIMITS } from "@tallyproof/sandbox";
import type { BuilderOutcome } from "@tallyproof/sandbox/adapter";
import { buildImage, type BuiltImage } from "./build/build.js";
import { resolveEndpoint } from "./engine/endpoint.js";
import { openSession, type Session } from "./session.js";

/** Options of `dockerSandbox`. */
export interface DockerSandboxOptions {
  /**
   * Whether a Dockerfile's steps may use the engine's default network, to install packages. They
   * can then reach all that the engine's machine can. Default false.
   */
  readonly buildNetwork?: boolean;
  /** Values for the `ARG`s of every build. Those given to a build come first. */
  readonly buildArgs?: Readonly<Record<string, string>>;
  /** The memory of a build's steps, in MiB. Default 3072. */
  readonly buildMemoryMb?: number;
  /**
   * A trusted image with Node 18 or later, for the relay that is a submission's only network.
   * Default: `TALLYPROOF_RELAY_IMAGE`, or else `node:22-alpine`. It is pulled if it is missing.
   */
  readonly relayImage?: string;
  /** Where to read `DOCKER_HOST`, `DOCKER_CONTEXT` and the like. Default `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

/** The builds of one sandbox or builder. */
export interface Builds {
  readonly build: (
    files: readonly SourceFile[],
    options: BuildOptions,
  ) => Promise<BuilderOutcome<BuiltImage>>;
  /** Removes all that was made on the engine. Abort `closing` first. */
  readonly clearUp: () => Promise<void>;
}

/** Checks the options at once, and connects at the first build. */
export function buildsOn(options: DockerSandboxOptions, closing: AbortSignal): Builds {
  const env = options.env ?? process.env;
  const endpoint = resolveEndpoint(env);
  const relayImage = options.relayImage ?? env.TALLYPROOF_RELAY_IMAGE ?? "node:22-alpine";
  const network = options.buildNetwork ?? false;
  const wantedMb = options.buildMemoryMb ?? DEFAULT_LIMITS.memoryMb;
  const memoryMb = checkNumber("buildMemoryMb", wantedMb, { min: 16, integer: true });
  let latest: Promise<Session> | undefined;

  /** A session that an outage has ended is replaced, so that building again is a way to retry. */
  async function liveSession(previous: Promise<Session> | undefined): Promise<Session> {
    const session = await previous?.catch(() => undefined);
    if (session?.isConnected()) return session;
    await session?.close();
    return openSession(endpoint, relayImage, closing);
  }

  return {
    async build(files, request) {
      const session = await (latest = liveSession(latest));
      const args = { ...options.buildArgs, ...request.args };
      return buildImage(session, files, { ...request, args, network, memoryMb });
    },
    async clearUp() {
      await (await latest?.catch(() => undefined))?.close();
    },
  };
}
