import { AssertionError } from "node:assert";
import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { decodeText, encodeText, type SourceFile } from "@tallyproof/core";
import type { CommandResult, Sandbox, SandboxImage, Service } from "../sandbox.js";

/** What a check works with. */
export interface Kit {
  readonly sandbox: Sandbox;
  /** An image of the probe program, which evaluates the JavaScript in `$SCRIPT`. */
  readonly image: SandboxImage;
  /** The files of that image. */
  readonly files: readonly SourceFile[];
  /** Starts a listener on this machine for the length of the check. */
  listen(): Promise<Listener>;
}

/** An HTTP server that answers each request with its path and body. */
export interface Listener {
  readonly url: string;
  readonly port: number;
  /** How many connections it has accepted. */
  connections(): number;
  /** How many of them are still open. */
  open(): number;
  close(): void;
}

/** Checks by their names. */
export type Checks = Readonly<Record<string, (kit: Kit) => Promise<void>>>;

/** Makes files of texts by their paths. */
export function filesOf(texts: Readonly<Record<string, string>>): SourceFile[] {
  return Object.entries(texts).map(([path, text]) => ({ path, bytes: encodeText(text) }));
}

/** A submission that any adapter can run, and that does what its environment tells it. */
export function probeFiles(baseImage: string): SourceFile[] {
  return filesOf({
    Dockerfile: `FROM ${baseImage}\nWORKDIR /work\nCOPY . .\nCMD ["node", "probe.cjs"]\n`,
    "tallyproof.json": '{"command": ["node", "probe.cjs"]}',
    "probe.cjs": "eval(process.env.SCRIPT);",
    "data/note.txt": "from the image",
  });
}

/** A script for the probe: a server that answers with the value of the JavaScript posted to it. */
export const EVAL_SERVER = `
require("node:http").createServer(async (request, response) => {
  const script = await require("node:stream/consumers").text(request);
  try { response.end(String(await eval(script))); }
  catch (error) { response.end("failed: " + (error.cause ?? error).code); }
}).listen(process.env.PORT, "127.0.0.1");`;

/** Has a service that runs {@link EVAL_SERVER} evaluate a script, once it is up. */
export async function evaluate({ url }: Service, script: string): Promise<string> {
  await eventually("the service to listen", () => post(url, "1").catch(() => undefined));
  return post(url, script);
}

/** Not `fetch`: on Node 20 its first calls can hang for ever if the other end closes at once. */
export async function post(url: string, body: string): Promise<string> {
  const outgoing = request(url, {
    method: "POST",
    agent: false,
    signal: AbortSignal.timeout(60_000),
  });
  const [response] = (await once(outgoing.end(body), "response")) as [IncomingMessage];
  return text(response);
}

/** Asks until the answer is truthy, for up to a minute. */
export async function eventually<Value>(
  awaited: string,
  ask: () => Value | Promise<Value>,
): Promise<NonNullable<Value>> {
  for (let attempt = 0; attempt < 2400; attempt++) {
    const value = await ask();
    if (value) return value;
    await sleep(25);
  }
  throw new AssertionError({ message: `Waited a minute for ${awaited}.` });
}

/** Who owns a result's fault and its code, as in `submission timeout`. */
export function blameOf({ fault }: Pick<CommandResult, "fault">): string {
  return fault ? `${fault.owner} ${fault.code}` : "nobody";
}

/** A command's stdout, trimmed. */
export function printed({ stdout }: CommandResult): string {
  return decodeText(stdout, { lossy: true }).trim();
}

/** Starts a {@link Listener} on the loopback. */
export async function startListener(): Promise<Listener> {
  let [accepted, closed] = [0, 0];
  const server = createServer((request, response) => {
    response.write(request.url ?? "");
    request.pipe(response);
  });
  server.on("connection", (socket) => {
    accepted++;
    socket.on("close", () => closed++);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    connections: () => accepted,
    open: () => accepted - closed,
    close() {
      server.close().closeAllConnections();
    },
  };
}
