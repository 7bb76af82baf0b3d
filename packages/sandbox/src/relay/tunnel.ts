import { connect, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";

/**
 * Carries TCP connections both ways over the relay's stdin and stdout, in lines of
 * `VERB ID [VALUE]`: `open ID PORT`, `data ID BASE64`, `more ID`, `end ID` and `close ID`.
 * The relay answers `ping` with `pong`. After `data`, a sender waits for `more`, so a slow reader holds up only its own connection.
 */
export interface Tunnel {
  /** Whether the relay came up. */
  readonly ready: Promise<boolean>;
  /** Whether the relay still answers. It may never settle. */
  readonly ping: () => Promise<boolean>;
  /** Joins a connection made here to a port inside. */
  forward(socket: Socket, port: number): void;
}

/** @param targets The only places that the inside can connect to, by the port that it dials. */
export function openTunnel(
  fromRelay: Readable,
  toRelay: Writable,
  targets: ReadonlyMap<number, URL>,
): Tunnel {
  const sockets = new Map<string, Socket>();
  const send = (...words: (string | number)[]): boolean => toRelay.write(`${words.join(" ")}\n`);
  const pings: ((answered: boolean) => void)[] = [];
  let opened = 0;
  let gone = false;

  function carry(id: string, socket: Socket): void {
    sockets.set(id, socket);
    socket.on("data", (chunk: Buffer) => {
      socket.pause();
      send("data", id, chunk.toString("base64"));
    });
    socket.on("end", () => send("end", id));
    socket.on("error", () => undefined);
    socket.on("close", () => sockets.delete(id) && send("close", id));
  }

  function dial(id: string, target: URL | undefined): void {
    if (!target) {
      send("close", id);
      return;
    }
    const host = target.hostname.replace(/^\[|\]$/g, "");
    const port = target.port === "" ? 80 : Number(target.port);
    carry(id, connect({ host, port, allowHalfOpen: true, noDelay: true }));
  }

  function receive(line: string): void {
    const [verb, id = "", value = ""] = line.split(" ");
    const socket = sockets.get(id);
    if (!socket) {
      if (verb === "pong") pings.shift()?.(true);
      if (verb === "open") dial(id, targets.get(Number(value)));
      return;
    }
    if (verb === "data") socket.write(value, "base64", () => send("more", id));
    if (verb === "more") socket.resume();
    if (verb === "end") socket.end();
    if (verb === "close" && sockets.delete(id)) socket.destroySoon();
  }

  const lines = createInterface({ input: fromRelay }).on("line", receive);
  const ready = new Promise<boolean>((resolve) => {
    lines.once("line", (line) => {
      resolve(line === "ready");
    });
    lines.once("close", () => {
      gone = true;
      for (const socket of sockets.values()) socket.destroy();
      for (const answer of pings.splice(0)) answer(false);
      resolve(false);
    });
  });

  return {
    ready,
    async ping() {
      if (gone) return false;
      return new Promise((resolve) => {
        pings.push(resolve);
        send("ping");
      });
    },
    forward(socket, port) {
      if (gone) {
        socket.destroy();
        return;
      }
      const id = `in${opened++}`;
      send("open", id, port);
      carry(id, socket);
    },
  };
}
