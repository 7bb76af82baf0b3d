import { Agent } from "node:http";
import { PassThrough, Writable } from "node:stream";
import type * as Kubernetes from "@kubernetes/client-node";
import { InfrastructureError, InputError } from "@tallyproof/core";
import { isRecord, messageOf } from "@tallyproof/core/internal";
import { type Cluster, ClusterRefusal, type ExecStream } from "./cluster.js";
import { slotsOf } from "./slots.js";
import { pause, within } from "./timers.js";

type Client = typeof Kubernetes;

/** Which cluster, and where in it. */
export interface ClusterAddress {
  readonly namespace: string;
  readonly kubeconfig?: string;
  readonly context?: string;
}

const REQUEST_MS = 60_000;
const TRIES = 4;
/** Hundreds of handshakes at once make an API server drop them. */
const CALLS_AT_ONCE = 16;
/** A client's certificate may be renewed, so connections are not kept for ever. */
const AGENT_MS = 60_000;
/** Load balancers cut a connection that is silent for a minute. */
const KEEP_ALIVE_MS = 20_000;
const FRAME_BYTES = 262_144;

/**
 * Loads the official client, which only users of this adapter install.
 *
 * @throws `InputError` `MISSING_CLIENT` or `INVALID_KUBECONFIG`
 */
export async function connectCluster(address: ClusterAddress): Promise<Cluster> {
  const client = await import("@kubernetes/client-node").catch((cause: unknown) => {
    const message = `The Kubernetes sandbox needs its client. Run: npm install @kubernetes/client-node@1`;
    throw new InputError("MISSING_CLIENT", message, { cause });
  });
  const config = loadConfig(client, address);
  const server = config.getCurrentCluster()?.server ?? "";
  const { namespace } = address;
  const core = config.makeApiClient(client.CoreV1Api);
  const batch = config.makeApiClient(client.BatchV1Api);

  const options = requestOptions(client);
  const takeSlot = slotsOf(CALLS_AT_ONCE);

  async function inTurn<Reply>(call: () => Promise<Reply>): Promise<Reply> {
    const free = await takeSlot(new AbortController().signal);
    return call().finally(free);
  }

  function ours(error: unknown): InfrastructureError {
    if (error instanceof client.ApiException) {
      return new ClusterRefusal(error.code, reasonOf(error.body));
    }
    // The WebSocket library rejects with an event.
    const reason = isRecord(error) && typeof error.message === "string" ? error.message : error;
    const message = `The Kubernetes API server at ${server} did not answer (${messageOf(reason)}).`;
    return new InfrastructureError("CLUSTER_UNAVAILABLE", message, { cause: error });
  }

  /** Rides out a short outage. Gives `undefined` for the status `expected`. */
  async function ask<Reply>(
    request: () => Promise<Reply>,
    expected?: number,
  ): Promise<Reply | undefined> {
    for (let tried = 1; ; tried++) {
      try {
        return await inTurn(request);
      } catch (error) {
        const status = error instanceof client.ApiException ? error.code : 500;
        if (status === expected) return undefined;
        if (tried === TRIES || (status < 500 && status !== 429)) throw ours(error);
        await pause(500 * tried * (1 + Math.random()));
      }
    }
  }

  return {
    async createPod(body) {
      await ask(() => core.createNamespacedPod({ namespace, body }, options));
    },
    readPod: (name) => ask(() => core.readNamespacedPod({ namespace, name }, options), 404),
    async deletePod(name) {
      await ask(() => core.deleteNamespacedPod({ namespace, name }, options), 404);
    },
    watchPods: (labelSelector, onPod, signal) =>
      new Promise((resolve, reject) => {
        const path = `/api/v1/namespaces/${namespace}/pods`;
        const onEvent = (type: string, pod: Kubernetes.V1Pod): void => {
          if (type !== "ERROR") onPod(pod);
        };
        new client.Watch(config)
          .watch(path, { labelSelector }, onEvent, () => {
            resolve();
          })
          .then((watch) => {
            signal.onabort = () => {
              watch.abort();
            };
            if (signal.aborted) watch.abort();
          }, reject);
      }),
    async createJob(body) {
      const job = await ask(() => batch.createNamespacedJob({ namespace, body }, options));
      return job?.metadata?.uid ?? "";
    },
    async setJobDeadline(name, value) {
      const body = [{ op: "replace", path: "/spec/activeDeadlineSeconds", value }];
      const patch = { namespace, name, body };
      return (await ask(() => batch.patchNamespacedJob(patch, options), 404)) !== undefined;
    },
    async deleteJob(name) {
      const job = { namespace, name, propagationPolicy: "Background" };
      await ask(() => batch.deleteNamespacedJob(job, options), 404);
    },
    exec: (pod, container, command) =>
      inTurn(() =>
        openExec(new client.Exec(config), [namespace, pod, container, [...command]]),
      ).catch((error: unknown) => {
        throw ours(error);
      }),
  };
}

function loadConfig(
  client: Client,
  { kubeconfig, context }: ClusterAddress,
): Kubernetes.KubeConfig {
  const config = new client.KubeConfig();
  try {
    if (kubeconfig === undefined) config.loadFromDefault();
    else config.loadFromFile(kubeconfig);
    if (context !== undefined) config.setCurrentContext(context);
    // With no file at all, the client would make up a server on this machine.
    if (!config.getCurrentCluster() || config.getCurrentContext() === "loaded-context") {
      throw new Error(`it has no context ${JSON.stringify(context ?? "to use")}`);
    }
    return config;
  } catch (cause) {
    // A YAML error goes on to quote the file, which holds keys.
    const [problem = ""] = messageOf(cause).split("\n");
    const message = `${kubeconfig ?? "The kubeconfig"} names no cluster (${problem}). Set KUBECONFIG to a file with which kubectl works.`;
    throw new InputError("INVALID_KUBECONFIG", message);
  }
}

/** By itself the client would wait for ever, and open a new connection for each request. */
function requestOptions({ Observable }: Client): Kubernetes.ConfigurationOptions {
  let kept: { agent: Agent; until: number } | undefined;
  const middleware: Kubernetes.ObservableMiddleware = {
    pre(request) {
      request.setSignal(AbortSignal.timeout(REQUEST_MS));
      const fresh: unknown = request.getAgent();
      if (fresh instanceof Agent && Date.now() > (kept?.until ?? 0)) {
        kept = { agent: Object.assign(fresh, { keepAlive: true }), until: Date.now() + AGENT_MS };
      }
      if (kept) request.setAgent(kept.agent);
      return new Observable(Promise.resolve(request));
    },
    post: (response) => new Observable(Promise.resolve(response)),
  };
  return { middleware: [middleware], middlewareMergeStrategy: "append" };
}

function reasonOf(body: unknown): string {
  try {
    const status: unknown = typeof body === "string" ? JSON.parse(body) : body;
    return isRecord(status) && typeof status.message === "string" ? status.message : "no reason";
  } catch {
    return String(body).slice(0, 300);
  }
}

/** The parts of a `ws` socket that are used here. */
interface Socket {
  on(event: "close", listener: () => void): void;
  send(frame: Buffer, sent?: () => void): void;
  ping(): void;
  terminate(): void;
}

async function openExec(
  exec: Kubernetes.Exec,
  target: [namespace: string, pod: string, container: string, command: string[]],
): Promise<ExecStream> {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  let exitCode: number | undefined;
  function onStatus({ status, details }: Kubernetes.V1Status): void {
    const code = details?.causes?.find(({ reason }) => reason === "ExitCode")?.message;
    exitCode = status === "Success" ? 0 : code === undefined ? undefined : Number(code);
  }
  // Stdin is written below, since the client would queue any amount of it.
  const opening = exec.exec(...target, stdout, stderr, new PassThrough(), false, onStatus);
  const socket = (await within(REQUEST_MS, opening)) as Socket | undefined;
  if (!socket) throw new Error("an exec was not accepted in time");

  const keepAlive = setInterval(() => {
    socket.ping();
  }, KEEP_ALIVE_MS).unref();
  const ended = new Promise<number | undefined>((resolve) => {
    socket.on("close", () => {
      clearInterval(keepAlive);
      for (const output of [stdout, stderr]) output.end();
      resolve(exitCode);
    });
  });
  // A frame may come after the exit status, at which the client has ended these.
  for (const output of [stdout, stderr]) output.on("error", () => undefined);
  const stdin = new Writable({
    write(chunk: Buffer, _encoding, done) {
      const sendFrom = (at: number): void => {
        if (at >= chunk.length) done();
        else {
          const frame = Buffer.concat([Buffer.of(0), chunk.subarray(at, at + FRAME_BYTES)]);
          socket.send(frame, () => {
            sendFrom(at + FRAME_BYTES);
          });
        }
      };
      sendFrom(0);
    },
  });
  return {
    stdin,
    stdout,
    stderr,
    ended,
    close() {
      socket.terminate();
    },
  };
}
