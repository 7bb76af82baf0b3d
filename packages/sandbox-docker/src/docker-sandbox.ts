import { checkOptions } from "@tallyproof/core/internal";
import type { Sandbox } from "@tallyproof/sandbox";
import { defineSandbox } from "@tallyproof/sandbox/adapter";
import { buildsOn, type DockerSandboxOptions } from "./builds.js";
import { runOnce, startService } from "./launch.js";
import { openWorkspace } from "./workspace/workspace.js";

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
  return defineSandbox((closing) => ({
    name: "docker",
    ...buildsOn(checkOptions("options", options), closing),
    start: startService,
    run: runOnce,
    open: openWorkspace,
  }));
}
