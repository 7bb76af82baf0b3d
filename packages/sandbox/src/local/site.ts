import { dirname, join } from "node:path";
import { sandboxClosed } from "../faults.js";
import type { Environment } from "../sandbox.js";
import { type ProcessTree, spawnTree, type TreeOptions } from "./process-tree.js";
import { makeScratch } from "./scratch.js";

/** The local stand-in for a container: a scratch folder and the processes that run in it. */
export interface Site {
  readonly root: string;
  spawn(command: readonly string[], options: TreeOptions): ProcessTree;
  /** Ends its processes and removes its folder. */
  release(): Promise<void>;
}

/** Opens a site, which stays in `open` until it is released. */
export function openSite(open: Set<Site>, isClosed: () => boolean): Site {
  if (isClosed()) throw sandboxClosed();
  const scratch = makeScratch();
  const trees = new Set<ProcessTree>();
  let releasing: Promise<void> | undefined;

  async function release(): Promise<void> {
    for (const tree of trees) tree.kill();
    await Promise.allSettled([...trees].map((tree) => tree.exited));
    await scratch.remove();
    open.delete(site);
  }

  const site: Site = {
    root: scratch.root,
    release: () => (releasing ??= release()),
    spawn(command, options) {
      if (releasing) throw sandboxClosed();
      const env = { ...baseEnvironment(scratch.root), ...options.env };
      const tree = spawnTree(command, { ...options, env });
      trees.add(tree);
      const exited = tree.exited.then((exit) => {
        trees.delete(tree);
        if (releasing) throw sandboxClosed();
        return exit;
      });
      return { ...tree, exited };
    },
  };
  open.add(site);
  return site;
}

/** Nothing of the caller's environment gets through but the way to find its programs. */
function baseEnvironment(root: string): Environment {
  const { PATH = "/usr/local/bin:/usr/bin:/bin", HOME = "" } = process.env;
  // The launchers of these version managers would look under the new HOME.
  const { PYENV_ROOT = join(HOME, ".pyenv"), RUSTUP_HOME = join(HOME, ".rustup") } = process.env;
  return {
    PATH: `${PATH}:${dirname(process.execPath)}`,
    HOME: join(root, "tmp"),
    TMPDIR: join(root, "tmp"),
    PYENV_ROOT,
    RUSTUP_HOME,
  };
}
