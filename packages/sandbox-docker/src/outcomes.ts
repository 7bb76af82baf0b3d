import type { SandboxLimits } from "@tallyproof/sandbox";
import { helperSpec } from "./container-config.js";
import { startContainer } from "./container.js";
import { EngineRefusal, isRefusal } from "./engine/engine.js";
import type { Session } from "./session.js";

/**
 * Calls `start`, and returns the engine's refusal if the container is itself to blame. The words of
 * a refusal do not tell, so this is found by trial: it is refused twice, and in between a container
 * of our own starts under the same limits.
 */
export async function tryToStart<Started>(
  session: Session,
  limits: SandboxLimits,
  start: () => Promise<Started>,
): Promise<Started | EngineRefusal> {
  async function attempt(): Promise<Started | EngineRefusal> {
    try {
      return await start();
    } catch (error) {
      if (isRefusal(error, 400, 409, 500)) return error;
      throw error;
    }
  }

  const first = await attempt();
  if (!(first instanceof EngineRefusal)) return first;
  const control = await session.create({ ...helperSpec(session.relayImage, "0"), limits });
  (await startContainer(session.engine, control)).socket.destroy();
  return attempt();
}
