import { AssertionError } from "node:assert";
import type { Sandbox } from "../sandbox.js";
import { isolationChecks } from "./isolation.js";
import { type Checks, type Kit, type Listener, probeFiles, startListener } from "./kit.js";
import { closingChecks, runningChecks } from "./running.js";
import { workspaceChecks } from "./workspaces.js";

/** Options of {@link sandboxConformance}. */
export interface SandboxConformanceOptions {
  /** An image with `node`, `sh` and the usual commands. Default `node:22-slim`. */
  readonly baseImage?: string;
}

/** One behaviour that callers of a {@link Sandbox} rely on. */
export interface SandboxCheck {
  readonly name: string;
  /** Rejects if the adapter falls short. */
  readonly run: () => Promise<void>;
}

/** Checks for any test framework. Run them one at a time, and then call `close`. */
export interface SandboxConformance {
  readonly checks: readonly SandboxCheck[];
  readonly close: () => Promise<void>;
}

type Subject = Omit<Kit, "listen">;

/**
 * The checks that every adapter must pass. Those on isolation are included if it is `isolated`.
 *
 * @param createSandbox Called more than once, for a new sandbox each time.
 * @example
 * const suite = sandboxConformance(() => mySandbox());
 * afterAll(suite.close);
 * for (const { name, run } of suite.checks) test(name, run);
 */
export function sandboxConformance(
  createSandbox: () => Sandbox,
  { baseImage = "node:22-slim" }: SandboxConformanceOptions = {},
): SandboxConformance {
  const files = probeFiles(baseImage);
  const shared = createSandbox();
  const sandboxes = [shared];
  let sharedSubject: Promise<Subject> | undefined;

  async function prepare(sandbox: Sandbox): Promise<Subject> {
    const built = await sandbox.build(files);
    if (built.ok) return { sandbox, files, image: built.image };
    throw new AssertionError({ message: `${built.fault.message}\n${built.log}` });
  }

  function prepareAnother(): Promise<Subject> {
    const sandbox = createSandbox();
    sandboxes.push(sandbox);
    return prepare(sandbox);
  }

  const sharing = { ...runningChecks, ...workspaceChecks, ...(shared.isolated && isolationChecks) };
  return {
    checks: [
      ...bind(sharing, () => (sharedSubject ??= prepare(shared))),
      ...bind(closingChecks, prepareAnother),
    ],
    async close() {
      await Promise.all(sandboxes.map((sandbox) => sandbox.close()));
    },
  };
}

function bind(checks: Checks, prepare: () => Promise<Subject>): SandboxCheck[] {
  return Object.entries(checks).map(([name, check]) => ({
    name,
    async run() {
      const listeners: Listener[] = [];
      async function listen(): Promise<Listener> {
        const listener = await startListener();
        listeners.push(listener);
        return listener;
      }
      try {
        await check({ ...(await prepare()), listen });
      } finally {
        for (const listener of listeners) listener.close();
      }
    },
  }));
}
