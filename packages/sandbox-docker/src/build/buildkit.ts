// Field numbers are those of BuildKit's api/services/control/control.proto.
import { randomUUID } from "node:crypto";
import { type ClientHttp2Session, connect, createServer } from "node:http2";
import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { encodeText } from "@tallyproof/core";
import { fileEntry, writeTar } from "@tallyproof/sandbox/adapter";
import type { Attempt } from "./attempt.js";
import { type Cage, openCage } from "./cage.js";
import { call, CallFailure, frame, GRPC_HEADERS, mapOf, type Message, valuesOf } from "./grpc.js";

const CONTROL = "/moby.buildkit.v1.Control";
const UPLOAD = "/moby.upload.v1.Upload/Pull";
const HEALTH = "/grpc.health.v1.Health/Check";
const UPGRADE = { Upgrade: "h2c" };
const CHUNK_BYTES = 1_048_576;
const PRUNE_TRIES = 10;
const [ALLOW, DENY] = [0, 1];

/** Builds with the engine's own BuildKit, inside a {@link Cage}. */
export async function buildWithBuildKit(attempt: Attempt): Promise<string | undefined> {
  const { engine } = attempt.session;
  const id = randomUUID();
  const cage = await openCage(attempt.session, attempt.memoryMb);
  const sockets: Socket[] = [];
  try {
    const headers = {
      ...UPGRADE,
      "X-Docker-Expose-Session-Uuid": id,
      "X-Docker-Expose-Session-Grpc-Method": [UPLOAD, HEALTH],
    };
    const inbound = await engine.hijack("/session", { headers });
    sockets.push(inbound);
    serveContext(inbound, attempt);
    const outbound = await engine.hijack("/grpc", { headers: UPGRADE });
    sockets.push(outbound);
    const client = connect("http://engine", { createConnection: () => outbound });
    client.on("error", () => undefined);

    const cachedBefore = new Set(await cacheRecords(client, id));
    const failure = solve(client, id, attempt, cage);
    await failure.catch(() => undefined);
    await pruneCache(client, id, cachedBefore).catch(() => undefined);
    return await failure;
  } finally {
    for (const socket of sockets) socket.destroy();
    await cage.remove();
  }
}

async function solve(
  client: ClientHttp2Session,
  id: string,
  attempt: Attempt,
  cage: Cage,
): Promise<string | undefined> {
  const signal = AbortSignal.any([attempt.signal, cage.lost]);
  const logged = followLog(call(client, `${CONTROL}/Status`, { 1: id }, signal), attempt.print);
  try {
    await collect(call(client, `${CONTROL}/Solve`, solveRequest(id, attempt, cage), signal));
    return undefined;
  } catch (error) {
    if (error instanceof CallFailure) return error.reason;
    if (cage.lost.aborted) return `it was killed, at a memory limit of ${attempt.memoryMb} MiB.`;
    throw error;
  } finally {
    await logged;
  }
}

function solveRequest(id: string, attempt: Attempt, { cgroup }: Cage): Message {
  const context = `http://buildkit-session/${id}`;
  const prefixed = (prefix: string, values: Attempt["args"]): Attempt["args"] =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + name, value]));
  const options = {
    context,
    contextsubdir: "context",
    // With this set, a `# syntax=` line cannot put an image of its choice in charge of the build.
    cmdline: "dockerfile.v0",
    "no-cache": "",
    "image-resolve-mode": "local",
    "cgroup-parent": cgroup,
    ...(!attempt.network && { "force-network-mode": "none" }),
    // Otherwise every build on the engine would share its cache mounts.
    ...prefixed("build-arg:", { ...attempt.args, BUILDKIT_CACHE_MOUNT_NS: id }),
    ...prefixed("label:", attempt.labels),
  };
  // The engine itself fetches what ADD names, whatever network the steps have.
  const rule = (action: number, source: string): Message => ({ 1: action, 2: { 1: source } });
  const offline = [rule(DENY, "*"), rule(ALLOW, "docker-image://*"), rule(ALLOW, context)];
  return {
    1: id, // Ref
    3: "moby", // Exporter
    4: mapOf({ name: attempt.tag }), // ExporterAttrs
    5: id, // Session
    6: "dockerfile.v0", // Frontend
    7: mapOf(options), // FrontendAttrs
    11: 1, // Internal, which keeps it out of the engine's history
    12: attempt.network ? [] : { 1: 1, 2: offline }, // SourcePolicy
  };
}

/** Answers the calls that the engine makes back to us: for the files, and to see that we live. */
function serveContext(socket: Socket, { files, dockerfile }: Attempt): void {
  async function* upload(): AsyncGenerator<Buffer> {
    const tar = writeTar([
      fileEntry({ path: "Dockerfile", bytes: encodeText(dockerfile) }, 0),
      ...files
        .filter(({ path }) => path !== ".dockerignore")
        .map((file) => fileEntry(file, 0, "context/")),
    ]);
    for await (const chunk of tar) {
      for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
        yield frame({ 1: Buffer.from(chunk.subarray(at, at + CHUNK_BYTES)) });
      }
    }
  }
  const server = createServer().on("stream", (stream, { ":path": path }) => {
    const isKnown = path === UPLOAD || path === HEALTH;
    stream.resume().respond(GRPC_HEADERS, { waitForTrailers: true });
    stream.on("wantTrailers", () => {
      stream.sendTrailers({ "grpc-status": isKnown ? 0 : 12 });
    });
    const replies = path === UPLOAD ? upload() : isKnown ? [frame({ 1: 1 })] : [];
    pipeline(replies, stream).catch(() => undefined);
  });
  // Wrapped, since the server would turn away a TLS socket that had not agreed on HTTP/2.
  server.emit("connection", Duplex.from({ readable: socket, writable: socket }));
}

/** Prints each step's name as it starts, and its output. */
async function followLog(updates: AsyncIterable<Buffer>, print: Attempt["print"]): Promise<void> {
  const named = new Set<string>();
  try {
    for await (const update of updates) {
      for (const step of valuesOf(update, 1)) {
        const name = valuesOf(step, 3).join("");
        if (valuesOf(step, 5).length === 0 || named.has(name)) continue;
        named.add(name);
        print(`${name}\n`);
      }
      for (const output of valuesOf(update, 3)) print(valuesOf(output, 4).join(""));
    }
  } catch {
    // The build's own call says what went wrong.
  }
}

/** The ids of all in the cache but the cache mounts of other builds, which lie idle between steps. */
async function cacheRecords(client: ClientHttp2Session, id: string): Promise<string[]> {
  const replies = await collect(call(client, `${CONTROL}/DiskUsage`, {}));
  return replies
    .flatMap((reply) => valuesOf(reply, 1))
    .map((record) => [1, 9, 10].map((field) => valuesOf(record, field).join("")))
    .filter(([, description, type]) => type !== "exec.cachemount" || description?.includes(id))
    .map(([record = ""]) => record);
}

/** The cache takes no labels, so all that is new goes. What another build is using stays. */
async function pruneCache(
  client: ClientHttp2Session,
  id: string,
  before: ReadonlySet<string>,
): Promise<void> {
  // A busy engine takes a moment to let go of a build, above all one that was cut short.
  for (let tried = 0; tried < PRUNE_TRIES; tried++) {
    const added = (await cacheRecords(client, id)).filter((record) => !before.has(record));
    if (added.length === 0) return;
    await sleep(100 * tried);
    const filters = added.map((record) => `id==${record}`);
    await collect(call(client, `${CONTROL}/Prune`, { 1: filters, 2: 1 }));
  }
}

async function collect(replies: AsyncIterable<Buffer>): Promise<Buffer[]> {
  const all: Buffer[] = [];
  for await (const reply of replies) all.push(reply);
  return all;
}
