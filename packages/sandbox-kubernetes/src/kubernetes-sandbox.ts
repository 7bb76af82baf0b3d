import { InputError } from "@tallyproof/core";
import type { PushedImage, Sandbox } from "@tallyproof/sandbox";
import { defineSandbox } from "@tallyproof/sandbox/adapter";
import { connectCluster } from "./client.js";
import type { Cluster } from "./cluster.js";
import { proveIsolation } from "./isolation.js";
import { runOnce, startService } from "./launch.js";
import { type OpenPod, openPod } from "./pod.js";
import { openSession, type Session } from "./session.js";
import { type KubernetesSandboxOptions, resolveSettings, type Settings } from "./settings.js";
import { slotsOf } from "./slots.js";
import { openWorkspace } from "./workspace.js";

/**
 * Runs submissions in locked-down pods. It connects at its first build, and refuses to go on unless
 * it has then seen the cluster cut a pod off from the network.
 *
 * @throws `InputError` `INVALID_ARGUMENT` or `OUT_OF_RANGE`
 * @example
 * const builder = dockerBuilder({ repository: "registry.example.com/submissions" });
 * const sandbox = kubernetesSandbox({ builder });
 */
export function kubernetesSandbox(options: KubernetesSandboxOptions): Sandbox {
  const settings = resolveSettings(options);
  return sandboxOn(() => connectCluster(settings), settings);
}

/** {@link kubernetesSandbox} on any {@link Cluster}. */
export function sandboxOn(connect: () => Promise<Cluster>, settings: Settings): Sandbox {
  const { builder } = settings;
  return defineSandbox<PushedImage>((closing) => {
    const takeSlot = slotsOf(settings.maxRuns);
    let session: Session | undefined;
    let proof: Promise<Session> | undefined;

    async function prove(): Promise<Session> {
      try {
        session ??= openSession(await connect(), settings, closing);
        await proveIsolation(session);
        return session;
      } catch (error) {
        proof = undefined;
        throw error;
      }
    }
    const provenSession = (): Promise<Session> => (proof ??= prove());

    const open: OpenPod = async (plan, options) => {
      if (plan.user === 0 && !settings.userNamespaces) {
        const message =
          "A pod may run as root only in a user namespace. Turn userNamespaces on, or pass another user.";
        throw new InputError("ROOT_REFUSED", message);
      }
      const free = await takeSlot(
        options.signal ? AbortSignal.any([closing, options.signal]) : closing,
      );
      try {
        const pod = await openPod(await provenSession(), plan, options);
        return { ...pod, remove: () => pod.remove().finally(free) };
      } catch (error) {
        free();
        throw error;
      }
    };

    return {
      name: "kubernetes",
      async build(files, options) {
        await provenSession();
        return builder.build(files, options);
      },
      start: (image, options) => startService(open, image, options),
      run: (image, options) => runOnce(open, image, options),
      open: (image, options) => openWorkspace(open, image, options),
      async clearUp() {
        await Promise.all([session?.close(), builder.close()]);
      },
    };
  });
}
