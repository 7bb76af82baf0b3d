import type { Socket } from "node:net";
import { type Engine, isRefusal } from "./engine/engine.js";
import { type Output, splitOutput } from "./engine/streams.js";

/** What the engine knows of a container's main process. */
export interface ContainerState {
  readonly Running: boolean;
  readonly ExitCode: number;
  readonly OOMKilled: boolean;
}

/** The standard streams of a running process. */
export interface Attachment extends Output {
  /** Writing goes to its stdin. It closes when the process ends or the engine goes away. */
  readonly socket: Socket;
  readonly closed: Promise<void>;
}

/** Reads a hijacked connection. */
export function attachmentOf(socket: Socket): Attachment {
  const closed = new Promise<void>((resolve) => {
    socket.once("close", () => {
      resolve();
    });
  });
  // Once the output has ended, nobody will read what is still queued for stdin.
  socket.once("end", () => socket.destroy());
  return { socket, closed, ...splitOutput(socket) };
}

/** Starts a container, attached from its first byte. */
export async function startContainer(engine: Engine, id: string): Promise<Attachment> {
  const query = { stream: true, stdin: true, stdout: true, stderr: true };
  const attachment = attachmentOf(await engine.hijack(`/containers/${id}/attach`, { query }));
  try {
    await engine.call("POST", `/containers/${id}/start`);
  } catch (error) {
    attachment.socket.destroy();
    throw error;
  }
  return attachment;
}

/** Asks how a container is doing. */
export async function stateOf(engine: Engine, id: string): Promise<ContainerState> {
  return (await engine.call<{ State: ContainerState }>("GET", `/containers/${id}/json`)).State;
}

/** Kills all that runs in a container, and waits until it has stopped. */
export async function killContainer(engine: Engine, id: string): Promise<void> {
  try {
    await engine.call("POST", `/containers/${id}/kill`);
  } catch (error) {
    // It has stopped by itself, or is doing so.
    if (!isRefusal(error, 409, 500)) throw error;
  }
  await engine.call("POST", `/containers/${id}/wait`);
}
