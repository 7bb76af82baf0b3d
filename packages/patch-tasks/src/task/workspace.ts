import { InfrastructureError, InputError, type SourceFile } from "@tallyproof/core";
import type {
  CommandResult,
  Environment,
  LaunchOptions,
  Listeners,
  Sandbox,
  SandboxImage,
  Workspace,
  WorkspaceOptions,
} from "@tallyproof/sandbox";
import type { Phase } from "./settings.js";
import { filesInto, filesUnder, type PatchTask, textFile } from "./task.js";

/** Where tasks run. */
export interface TaskOptions {
  readonly sandbox: Sandbox;
  /** Ends the work, which then throws the signal's reason. */
  readonly signal?: AbortSignal;
}

/** The code of the error for a task whose environment cannot be set up. */
export const BROKEN_ENVIRONMENT = "BROKEN_ENVIRONMENT";

/** Makes git behave alike in every image, whoever owns the files. */
export const GIT_ENVIRONMENT = {
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_COUNT: "1",
  GIT_CONFIG_KEY_0: "safe.directory",
  GIT_CONFIG_VALUE_0: "*",
};

// Scripts written for Harbor may write here. Nothing reads it.
const HARBOR_FOLDERS = ["/logs/agent", "/logs/artifacts"];

const LOG_TAIL_BYTES = 16_384;

// An image lasts as long as its sandbox, so each task is built once however often it runs.
const images = new WeakMap<Sandbox, Map<string, Promise<SandboxImage>>>();

/** Does some work in a fresh copy of a task's environment, and discards the copy. */
export async function inFreshWorkspace<Result>(
  task: PatchTask,
  options: TaskOptions &
    LaunchOptions & { readonly phase: Phase; readonly folders: readonly string[] },
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const { sandbox, signal, reach } = options;
  const phase = task.settings.phases?.[options.phase];
  const user = task.settings.user ?? phase?.user;
  const folders = [...options.folders, ...HARBOR_FOLDERS];
  const env = (seen: Listeners): Environment => ({
    ...task.settings.env,
    ...phase?.env,
    ...(typeof options.env === "function" ? options.env(seen) : options.env),
  });
  const { workdir, limits, localSetup, buildTimeoutMs, runsLocally } = task.settings;
  signal?.throwIfAborted();
  if (!sandbox.isolated && !runsLocally) {
    const problem = `has its work tree only in its image, which the ${sandbox.name} sandbox cannot run`;
    throw new InputError("NEEDS_IMAGE", `Task ${task.id} ${problem}. Use the Docker sandbox.`);
  }
  const workspace = await openTask(task, options, { workdir, user, limits, folders, reach, env });
  try {
    if (!sandbox.isolated && localSetup !== undefined) {
      const command = ["bash", "-ec", localSetup];
      const result = await workspace.exec(command, { timeoutMs: buildTimeoutMs, signal });
      mustSucceed(result, `The local_setup of task ${task.id}`);
    }
    return await work(workspace);
  } finally {
    await workspace.stop();
  }
}

async function openTask(
  task: PatchTask,
  options: TaskOptions,
  launch: WorkspaceOptions,
): Promise<Workspace> {
  const built = images.get(options.sandbox) ?? new Map<string, Promise<SandboxImage>>();
  images.set(options.sandbox, built);
  const image = built.get(task.hash) ?? build(task, options);
  built.set(task.hash, image);
  try {
    return await options.sandbox.open(await image, launch);
  } catch (error) {
    // An engine that was down may have lost the image, so a retry builds it again.
    if (built.get(task.hash) === image) built.delete(task.hash);
    throw error;
  }
}

/** As in Harbor, a named image outranks the Dockerfile. With none, it is given the folder's files. */
function contextOf({ settings }: PatchTask, files: SourceFile[], sandbox: Sandbox): SourceFile[] {
  const { image, workdir } = settings;
  if (image === undefined || !sandbox.isolated) return files;
  const given = files.some(({ path }) => path === "Dockerfile") ? [] : files;
  const copy = given.length > 0 ? `COPY ${JSON.stringify(["files/", `${workdir ?? "."}/`])}\n` : "";
  return [textFile("Dockerfile", `FROM ${image}\n${copy}`), ...filesInto("files", given)];
}

async function build(task: PatchTask, options: TaskOptions): Promise<SandboxImage> {
  const { buildTimeoutMs } = task.settings;
  const context = contextOf(task, filesUnder("environment", await task.files()), options.sandbox);
  const result = await options.sandbox.build(context, {
    timeoutMs: buildTimeoutMs,
    origin: task.folder,
    signal: options.signal,
  });
  if (result.ok) return result.image;
  // No submission has a hand in a task's image.
  const message = `The image of task ${task.id} does not build. ${result.fault.message}`;
  throw new InfrastructureError(BROKEN_ENVIRONMENT, `${message} ${lastLines(result.log)}`.trim());
}

/** Throws if a command of our own failed. */
export function mustSucceed(result: CommandResult, what: string): void {
  if (result.exitCode === 0 && !result.fault) return;
  const how = result.fault?.message ?? `It ended with code ${result.exitCode}.`;
  const message = `${what} failed. ${how} ${lastLines(logTail(result.stderr))}`;
  throw new InfrastructureError(BROKEN_ENVIRONMENT, message.trim());
}

/** The end of a command's output, as text. */
export function logTail(output: Uint8Array): string {
  return new TextDecoder().decode(output.subarray(-LOG_TAIL_BYTES));
}

/** Enough of a log to put in a message. */
export function lastLines(log: string): string {
  return log.trim().split("\n").slice(-5).join("\n").slice(-600);
}
