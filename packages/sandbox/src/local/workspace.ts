import { join } from "node:path";
import type { SourceFile } from "@tallyproof/core";
import { insidePath, resolveEnvironment } from "../launch.js";
import { resolveLimits, resolveTimeout } from "../limits.js";
import type { Workspace, WorkspaceOptions } from "../sandbox.js";
import { superviseCommand } from "../supervise.js";
import { layOut } from "./layout.js";
import { blameDisk, makeFolder, readFiles, writeFiles } from "./scratch.js";
import type { Site } from "./site.js";

/** Lays an image out under a site's folder, which stands for `/`. */
export async function openWorkspace(
  site: Site,
  files: readonly SourceFile[],
  options: WorkspaceOptions,
): Promise<Workspace> {
  const { reach = {}, folders = [] } = options;
  const { outputBytes } = resolveLimits(options.limits);
  const dockerfile = files.find(({ path }) => path === "Dockerfile");
  const layout = dockerfile && layOut(dockerfile.bytes, files);
  const env = { ...layout?.env, ...resolveEnvironment(options.env, reach) };
  const workdir = insidePath(options.workdir ?? layout?.workdir ?? "/app");
  const path = (inside: string): string => join(site.root, insidePath(inside));

  await writeFiles(site.root, layout ? "/" : workdir, layout?.files ?? files);
  for (const folder of [workdir, ...folders]) await makeFolder(site.root, insidePath(folder));

  return {
    workdir,
    reach,
    path,
    stop: () => site.release(),
    async exec(command, { cwd = workdir, stdin, signal, ...rest } = {}) {
      const timeoutMs = resolveTimeout(rest.timeoutMs);
      const child = site.spawn(command, {
        cwd: path(cwd),
        env: { ...env, ...resolveEnvironment(rest.env, reach) },
        stdin,
      });
      const maxOutputBytes = rest.maxOutputBytes ?? outputBytes;
      return superviseCommand(child, { timeoutMs, maxOutputBytes, signal });
    },
    async copyIn(folder, incoming) {
      try {
        await writeFiles(site.root, insidePath(folder), incoming);
      } catch (cause) {
        throw blameDisk(cause);
      }
    },
    async *copyOut(inside, { maxBytes } = {}) {
      try {
        yield* readFiles(path(inside), insidePath(inside), maxBytes);
      } catch (cause) {
        throw blameDisk(cause);
      }
    },
  };
}
