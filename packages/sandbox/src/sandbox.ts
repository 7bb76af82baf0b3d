import type { Fault, SourceFile } from "@tallyproof/core";
import type { SandboxLimits } from "./limits.js";

/**
 * Somewhere to build and run a stranger's code. It assumes no disk shared with the caller.
 *
 * What the code does wrong comes back as a {@link Fault}. What goes wrong on our side is thrown as
 * an `InfrastructureError`, and an aborted `signal` throws its reason.
 */
export interface Sandbox {
  /** Such as `docker` or `local`. */
  readonly name: string;
  /** Whether it holds the code to its limits and keeps it from the host and the network. */
  readonly isolated: boolean;
  /** Builds an image, which lasts until it is removed or the sandbox is closed. */
  build(files: readonly SourceFile[], options?: BuildOptions): Promise<BuildResult>;
  /** Starts the image's own command as a server, which must listen on `$PORT`. */
  start(image: SandboxImage, options?: LaunchOptions): Promise<Service>;
  /** Runs the image's own command once. Any exit code but 0 is a `crash`. */
  run(image: SandboxImage, options?: RunOptions): Promise<CommandResult>;
  /** Opens a fresh, writable copy of the image, in which to run commands of one's own. */
  open(image: SandboxImage, options?: WorkspaceOptions): Promise<Workspace>;
  /** Stops and removes everything that this sandbox made. Safe to call twice. */
  close(): Promise<void>;
}

/** Options of {@link Sandbox.build}. */
export interface BuildOptions {
  /** Default 25 minutes. */
  readonly timeoutMs?: number;
  /** Values for the Dockerfile's `ARG`s. */
  readonly args?: Readonly<Record<string, string>>;
  /**
   * The folder that the files were read from. The local adapter installs nothing, so it lends the
   * submission that folder's `node_modules`. Isolating adapters ignore it.
   */
  readonly origin?: string;
  readonly signal?: AbortSignal;
}

/** An image, or why there is none: `build-failed` or `build-timeout`. */
export type BuildResult =
  | { readonly ok: true; readonly image: SandboxImage; readonly log: string }
  | { readonly ok: false; readonly fault: Fault; readonly log: string };

/** What a build made. Only the sandbox that built it can run it. */
export interface SandboxImage {
  /** `sha256:` and 64 hex digits. Building the same files again may give another. */
  readonly digest: string;
  /** Frees it ahead of {@link Sandbox.close}. Stop what runs from it first. */
  remove(): Promise<void>;
}

/** Environment variables. */
export type Environment = Readonly<Record<string, string>>;

/** `http:` URLs, by a name of the caller's choosing. */
export type Listeners = Readonly<Record<string, string>>;

/** What every way of running an image takes. */
export interface LaunchOptions {
  /** The only listeners that the code may connect to, by their URLs as the caller sees them. */
  readonly reach?: Listeners;
  /** A function is given the URLs of `reach` as they are seen from inside. */
  readonly env?: Environment | ((reach: Listeners) => Environment);
  /** Overrides of `DEFAULT_LIMITS`. */
  readonly limits?: Partial<SandboxLimits>;
}

/** A server running in a sandbox. */
export interface Service {
  /** Where the caller reaches it, such as `http://127.0.0.1:40123`. It may not be listening yet. */
  readonly url: string;
  /** The URLs of {@link LaunchOptions.reach} as the service sees them. */
  readonly reach: Listeners;
  /**
   * Why it has ended (`crash`, `out-of-memory` or `output-limit`), or `undefined` while it runs.
   * Ask before blaming the service for a failed request: this throws if the sandbox broke.
   */
  fault(): Promise<Fault | undefined>;
  /** The last 64 KiB of its stdout and stderr. */
  logs(): string;
  /** Ends it and all that it started. Safe to call twice. */
  stop(): Promise<void>;
}

/** What every command takes. */
export interface CommandOptions {
  /** Default: empty. */
  readonly stdin?: string | Uint8Array;
  /** Default 2 minutes. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

/** Options of {@link Sandbox.run}. */
export interface RunOptions extends LaunchOptions, CommandOptions {}

/** How a command ended. Nothing that it started is still running. */
export interface CommandResult {
  /** As a shell gives it: 127 for a missing program, 128 plus the number of a fatal signal. */
  readonly exitCode: number;
  readonly stdout: Uint8Array;
  readonly stderr: Uint8Array;
  readonly durationMs: number;
  /** Present if it was cut short: `timeout`, `out-of-memory`, `output-limit`, `disk-limit`, `crash`. */
  readonly fault?: Fault;
}

/** Options of {@link Sandbox.open}. */
export interface WorkspaceOptions extends LaunchOptions {
  /** The work tree, where commands start. Default: the image's `WORKDIR`, or else `/app`. */
  readonly workdir?: string;
  /** More folders to create for the user to write in, such as `/logs/verifier`. */
  readonly folders?: readonly string[];
  /** The user's id, and its group's. Default 65532; 0 is root, still with no capabilities. */
  readonly user?: number;
}

/** Options of {@link Workspace.exec}. */
export interface ExecOptions extends CommandOptions {
  /** Default: the work tree. */
  readonly cwd?: string;
  /** Added to the workspace's own. */
  readonly env?: Environment;
  /** Default: the workspace's `outputBytes` limit. */
  readonly maxOutputBytes?: number;
}

/**
 * A running copy of an image, which needs `sh`. It does one thing at a time. Its methods take
 * absolute paths inside the sandbox; a path handed to a command must go through {@link path}.
 */
export interface Workspace {
  /** The work tree's path inside the sandbox, such as `/app`. */
  readonly workdir: string;
  /** The URLs of {@link LaunchOptions.reach} as commands see them. */
  readonly reach: Listeners;
  /** What commands must call `inside`. The same in a container; under a scratch folder locally. */
  path(inside: string): string;
  /** Runs a program with its arguments. An exit code other than 0 is no fault by itself. */
  exec(command: readonly string[], options?: ExecOptions): Promise<CommandResult>;
  /** Writes files under `folder`, which it creates. They and their folders replace what is there. */
  copyIn(folder: string, files: Iterable<SourceFile> | AsyncIterable<SourceFile>): Promise<void>;
  /**
   * Yields the regular files under a folder, or one file by its base name, in no set order. It
   * skips links, and a missing path yields nothing.
   *
   * @throws `InputError` `TOO_LARGE` past `maxBytes` in all (default 64 MiB), or 100,000 files.
   */
  copyOut(path: string, options?: { readonly maxBytes?: number }): AsyncIterable<SourceFile>;
  /** Ends it and discards its files. Safe to call twice. */
  stop(): Promise<void>;
}
