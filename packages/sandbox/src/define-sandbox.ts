import type { SourceFile } from "@tallyproof/core";
import { closeOnExit } from "./close-on-exit.js";
import { sandboxClosed, unknownImage } from "./faults.js";
import type { BuilderOutcome } from "./image-builder.js";
import type {
  BuildOptions,
  CommandResult,
  LaunchOptions,
  RunOptions,
  Sandbox,
  SandboxImage,
  Service,
  Workspace,
  WorkspaceOptions,
} from "./sandbox.js";

/** The part of an isolating {@link Sandbox} that is its adapter's own. */
export interface SandboxBackend<Image extends SandboxImage> {
  readonly name: string;
  build(files: readonly SourceFile[], options: BuildOptions): Promise<BuilderOutcome<Image>>;
  readonly start: (image: Image, options: LaunchOptions) => Promise<Service>;
  readonly run: (image: Image, options: RunOptions) => Promise<CommandResult>;
  readonly open: (image: Image, options: WorkspaceOptions) => Promise<Workspace>;
  /** Removes all that it made. Called once. */
  clearUp(): Promise<void>;
}

/**
 * Makes a sandbox that knows its own images, and closes at a signal or when the program ends.
 *
 * @param create Is given a signal that aborts when the sandbox starts to close.
 */
export function defineSandbox<Image extends SandboxImage>(
  create: (closing: AbortSignal) => SandboxBackend<Image>,
): Sandbox {
  const closing = new AbortController();
  const backend = create(closing.signal);
  const images = new WeakMap<SandboxImage, Image>();
  let closed: Promise<void> | undefined;
  let forget: (() => void) | undefined;

  async function clearUp(): Promise<void> {
    closing.abort();
    await backend.clearUp();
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
    act: (image: Image, options: Partial<Options>) => Promise<Result>,
  ): (image: SandboxImage, options?: Partial<Options>) => Promise<Result> {
    return (image, options) =>
      whileOpen(() => {
        const known = images.get(image);
        if (!known) throw unknownImage(image);
        return act(known, options ?? {});
      });
  }

  return {
    name: backend.name,
    isolated: true,
    close,
    start: using(backend.start),
    run: using(backend.run),
    open: using(backend.open),
    build: (files, options) =>
      whileOpen(async () => {
        forget ??= closeOnExit(close);
        const outcome = await backend.build(files, options ?? {});
        if (!outcome.ok) return outcome;
        const image: SandboxImage = {
          digest: outcome.image.digest,
          async remove() {
            if (images.delete(image)) await outcome.image.remove();
          },
        };
        images.set(image, outcome.image);
        return { ...outcome, image };
      }),
  };
}
