import type {
  CommandResult,
  LaunchOptions,
  PushedImage,
  RunOptions,
  Service,
} from "@tallyproof/sandbox";
import {
  DEFAULT_USER,
  neverStarted,
  resolveEnvironment,
  resolveLimits,
  resolveTimeout,
  type SandboxProcess,
  SERVICE_PORT,
  superviseCommand,
  superviseService,
} from "@tallyproof/sandbox/adapter";
import { startCommand } from "./command.js";
import type { OpenPod, Pod } from "./pod.js";
import type { Execution } from "./script.js";

/** Starts an image's own command as a server. */
export async function startService(
  openPod: OpenPod,
  image: PushedImage,
  options: LaunchOptions,
): Promise<Service> {
  const limits = resolveLimits(options.limits);
  const pod = await openPod({ image, user: DEFAULT_USER, limits }, options);
  try {
    const url = await pod.publish();
    const env = { ...resolveEnvironment(options.env, pod.reach), PORT: String(SERVICE_PORT) };
    const child = await launch(pod, { env });
    let hasEnded = false;
    void Promise.allSettled([child.exited]).then(() => (hasEnded = true));
    return superviseService(child, {
      url,
      reach: pod.reach,
      maxOutputBytes: limits.outputBytes,
      isRunning: async () => !(await pod.check()) && !hasEnded,
      release: () => pod.remove(),
    });
  } catch (error) {
    await pod.remove();
    throw error;
  }
}

/** Runs an image's own command once. */
export async function runOnce(
  openPod: OpenPod,
  image: PushedImage,
  options: RunOptions,
): Promise<CommandResult> {
  const { stdin, signal } = options;
  const limits = resolveLimits(options.limits);
  const timeoutMs = resolveTimeout(options.timeoutMs);
  const pod = await openPod({ image, user: DEFAULT_USER, limits }, options);
  try {
    const child = await launch(pod, { env: resolveEnvironment(options.env, pod.reach), stdin });
    const maxOutputBytes = limits.outputBytes;
    return await superviseCommand(child, { maxOutputBytes, timeoutMs, signal, mustSucceed: true });
  } finally {
    await pod.remove();
  }
}

async function launch(
  pod: Pod,
  { env, stdin }: Omit<Execution, "command">,
): Promise<SandboxProcess> {
  const { command } = pod.image;
  if (command.length === 0) return neverStarted("The image cannot be started. It has no CMD.");
  return startCommand(pod, { command, env: { HOME: "/tmp", ...env }, stdin });
}
