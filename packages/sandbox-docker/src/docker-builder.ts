import { randomBytes } from "node:crypto";
import { InfrastructureError, InputError } from "@tallyproof/core";
import { checkObject, messageOf } from "@tallyproof/core/internal";
import type { ImageBuilder, PushedImage } from "@tallyproof/sandbox";
import { sandboxClosed } from "@tallyproof/sandbox/adapter";
import type { BuiltImage } from "./build/build.js";
import { buildsOn, type DockerSandboxOptions } from "./builds.js";
import { inspectImage, transfer } from "./engine/images.js";

/** Options of {@link dockerBuilder}. */
export interface DockerBuilderOptions extends DockerSandboxOptions {
  /** Where images go, such as `registry.example.com/submissions`. Keep it private. */
  readonly repository: string;
  /** Used for that repository alone, and never for a Dockerfile's base images. */
  readonly login?: { readonly username: string; readonly password: string };
}

/** The engine takes a first part with neither dot nor port for an account on Docker Hub. */
const REPOSITORY =
  /^((?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?|[\w-]+:\d+)\/([a-z\d][a-z\d._/-]*)$/;
const PUSH_TIMEOUT_MS = 1_500_000;
const DELETE_TIMEOUT_MS = 10_000;

/**
 * Builds as `dockerSandbox` does, and pushes each image to a registry, for a cluster to pull.
 * Removing an image asks the registry to delete it, which many registries do not allow.
 *
 * @throws `InputError` `INVALID_REPOSITORY`, `INVALID_DOCKER_HOST` or `MISSING_CERTIFICATE`
 */
export function dockerBuilder(options: DockerBuilderOptions): ImageBuilder {
  const { repository, login } = checkObject("options", options);
  const [, host, path] = REPOSITORY.exec(repository) ?? [];
  if (host === undefined || path === undefined) {
    const message = `The repository is ${JSON.stringify(repository)}. Pass a registry and a name with no tag, such as registry.example.com/submissions.`;
    throw new InputError("INVALID_REPOSITORY", message);
  }
  const scheme = /^(localhost|127(\.\d+){3})(:|$)/.test(host) ? "http" : "https";
  const manifests = `${scheme}://${host}/v2/${path}/manifests`;
  const closing = new AbortController();
  const builds = buildsOn(options, closing.signal);
  const pushed = new Set<string>();

  async function remove(digest: string): Promise<void> {
    if (!pushed.delete(digest)) return;
    const basic = login && Buffer.from(`${login.username}:${login.password}`).toString("base64");
    await fetch(`${manifests}/${digest}`, {
      method: "DELETE",
      headers: basic ? { Authorization: `Basic ${basic}` } : {},
      signal: AbortSignal.timeout(DELETE_TIMEOUT_MS),
    }).catch(() => undefined);
  }

  async function push(built: BuiltImage, signals: AbortSignal[]): Promise<PushedImage> {
    const { session, digest: id, command, workdir, volumes } = built;
    const { engine } = session;
    const tag = randomBytes(8).toString("hex");
    const auth = Buffer.from(JSON.stringify({ ...login, serveraddress: host })).toString("base64");
    await engine.call("POST", `/images/${id}/tag`, { query: { repo: repository, tag } });
    await transfer(engine, `/images/${repository}/push`, {
      query: { tag },
      // The engine wants the URL alphabet, and the padding that Node's base64url leaves out.
      headers: { "X-Registry-Auth": auth.replaceAll("+", "-").replaceAll("/", "_") },
      signal: AbortSignal.any(signals),
    });
    const { RepoDigests = [] } = await inspectImage(engine, id);
    const digest = RepoDigests.find((name) => name.includes(`${path}@`))?.split("@")[1];
    if (digest === undefined) throw new Error("the engine gave no digest for it");
    pushed.add(digest);
    return { repository, digest, command, workdir, volumes, remove: () => remove(digest) };
  }

  return {
    async build(files, request) {
      if (closing.signal.aborted) throw sandboxClosed();
      const outcome = await builds.build(files, request ?? {});
      if (!outcome.ok) return outcome;
      const late = AbortSignal.timeout(PUSH_TIMEOUT_MS);
      try {
        const signals = [closing.signal, late, ...(request?.signal ? [request.signal] : [])];
        return { ...outcome, image: await push(outcome.image, signals) };
      } catch (cause) {
        request?.signal?.throwIfAborted();
        const reason = late.aborted ? "it took too long" : messageOf(cause);
        const message = `Could not push to ${repository} (${reason}). Check the registry and the login.`;
        throw new InfrastructureError("PUSH_FAILED", message, { cause });
      } finally {
        await outcome.image.remove();
      }
    },
    async close() {
      closing.abort();
      await Promise.all([builds.clearUp(), ...[...pushed].map(remove)]);
    },
  };
}
