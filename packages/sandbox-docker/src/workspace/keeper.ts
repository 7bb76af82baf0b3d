import { once } from "node:events";
import { type Attachment, killContainer, startContainer } from "../container.js";
import type { Engine } from "../engine/engine.js";

/**
 * The main process of a workspace. For each line on stdin it kills every other process in the
 * container, with a built-in, which works even at the pid limit. It exits when our connection ends.
 */
export const KEEPER_COMMAND = ["sh", "-c", "while read -r _; do kill -9 -1; echo; done"];

const SWEEP_MS = 10_000;

/** Keeps a workspace's container running. Its files outlast a stop. */
export interface Keeper {
  /** Starts the container unless it is running. */
  wake(): Promise<void>;
  /** Ends what a command left behind. */
  sweep(): Promise<void>;
  /** Stops the container. The engine does this, so no code inside can resist. */
  halt(): Promise<void>;
}

/** The {@link Keeper} of a container that runs {@link KEEPER_COMMAND}. */
export function keeperOf(engine: Engine, id: string): Keeper {
  let keeper: Attachment | undefined;

  async function halt(): Promise<void> {
    const halted = keeper;
    keeper = undefined;
    await killContainer(engine, id).finally(() => halted?.socket.destroy());
  }

  return {
    halt,
    async wake() {
      if (keeper?.socket.destroyed) await halt();
      if (keeper) return;
      keeper = await startContainer(engine, id);
      keeper.stdout.resume();
      keeper.stderr.resume();
    },
    async sweep() {
      if (!keeper) return;
      keeper.socket.write("\n");
      const answer = once(keeper.stdout, "data", { signal: AbortSignal.timeout(SWEEP_MS) });
      const answered = await Promise.race([answer, keeper.closed]).catch(() => undefined);
      if (!answered) await halt();
    },
  };
}
