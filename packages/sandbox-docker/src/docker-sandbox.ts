import { checkNumber } from "@tallyproof/core";
import { DEFAULT_LIMITS, type Sandbox, type SandboxImage } from "@tallyproof/sandbox";
import { sandboxClosed, unknownImage } from "@tallyproof/sandbox/adapter";
import { buildImage, type BuiltImage } from "./build.js";
import { closeOnExit } from "./close-on-exit.js";
import { resolveEndpoint } from "./engine/endpoint.js";
import { runOnce, startService } from "./launch.js";
import { openSession, type Session } from "./session.js";
import { openWorkspace } from "./workspace/workspace.js";

/** Options of {@link dockerSandbox}. */
export interface DockerSandboxOptions {
  /**
   * Whether a Dockerfile's steps may use the engine's default network, to install packages. They
   * can then reach all that the engine's machine can. Default false.
   */
  readonly buildNetwork?: boolean;
  /** Values for the `ARG`s of every build. Those given to a build come first. */
  readonly buildArgs?: Readonly<Record<string, string>>;
  /** The memory of each step of a build, in MiB. Default 3072. */
  readonly buildMemoryMb?: number;
  /**
   * A trusted image with Node 18 or later, for the relay that is a submission's only network.
   * Default: `TALLYPROOF_RELAY_IMAGE`, or else `node:22-alpine`. It is pulled if it is missing.
   */
  readonly relayImage?: string;
  /** Where to read `DOCKER_HOST` and the like. Default `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

/**
 * Runs submissions in locked-down containers on a Docker engine, which may be remote. It connects
 * at its first build, and removes then whatever killed processes left on that engine.
 *
 * @throws `InputError` `INVALID_DOCKER_HOST` or `MISSING_CERTIFICATE`
 * @example
 * const sandbox = dockerSandbox();
 * try {
 *   const built = await sandbox.build((await readSubmission("my-agent")).files);
 *   if (built.ok) await sandbox.run(built.image, { stdin: "2 + 2" });
 * } finally {
 *   await sandbox.close();
 * }
 */
export function dockerSandbox(options: DockerSandboxOptions = {}): Sandbox {
  const { env = process.env, buildNetwork: network = false } = options;
  const endpoint = resolveEndpoint(env);
  const relayImage = options.relayImage ?? env.TALLYPROOF_RELAY_IMAGE ?? "node:22-alpine";
  const { buildMemoryMb = DEFAULT_LIMITS.memoryMb } = options;
  const memoryMb = checkNumber("buildMemoryMb", buildMemoryMb, { min: 16, integer: true });
  const images = new WeakMap<SandboxImage, { session: Session; built: BuiltImage }>();
  const closing = new AbortController();
  let latest: Promise<Session> | undefined;
  let closed: Promise<void> | undefined;
  let forget: (() => void) | undefined;

  /** A session that an outage has ended is replaced, so that building again is a way to retry. */
  async function liveSession(previous: Promise<Session> | undefined): Promise<Session> {
    const session = await previous?.catch(() => undefined);
    if (session?.isConnected()) return session;
    await session?.close();
    return openSession(endpoint, relayImage, closing.signal);
  }

  async function clearUp(): Promise<void> {
    closing.abort();
    await (await latest?.catch(() => undefined))?.close();
    forget?.();
  }
  const close = (): Promise<void> => (closed ??= clearUp());

  /** Whatever `close` cuts short fails in one way, and only once all is cleared up. */
  async function whileOpen<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      closing.signal.throwIfAborted();
      return await work();
    } catch (error) {
      if (!closed) throw error;
      await closed;
      throw sandboxClosed();
    }
  }

  function using<Options, Result>(
    act: (session: Session, built: BuiltImage, options: Partial<Options>) => Promise<Result>,
  ): (image: SandboxImage, options?: Partial<Options>) => Promise<Result> {
    return (image, actOptions = {}) =>
      whileOpen(() => {
        const known = images.get(image);
        if (!known) throw unknownImage(image);
        return act(known.session, known.built, actOptions);
      });
  }

  return {
    name: "docker",
    isolated: true,
    close,
    start: using(startService),
    run: using(runOnce),
    open: using(openWorkspace),
    build: (files, request = {}) =>
      whileOpen(async () => {
        forget ??= closeOnExit(close);
        const session = await (latest = liveSession(latest));
        const args = { ...options.buildArgs, ...request.args };
        const outcome = await buildImage(session, files, { ...request, args, network, memoryMb });
        if (!outcome.ok) return outcome;
        const built = outcome.image;
        const image: SandboxImage = {
          digest: built.id,
          async remove() {
            if (images.delete(image)) await built.remove();
          },
        };
        images.set(image, { session, built });
        return { ...outcome, image };
      }),
  };
}
