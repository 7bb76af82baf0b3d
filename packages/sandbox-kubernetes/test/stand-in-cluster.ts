// A cluster in memory, for the tests of whose fault a failure is. It runs no command.
import { PassThrough } from "node:stream";
import type { V1Pod } from "@kubernetes/client-node";
import type { ImageBuilder } from "@tallyproof/sandbox";
import { onTestFinished } from "vitest";
import type { Cluster, ExecStream } from "../src/cluster.js";
import { sandboxOn } from "../src/kubernetes-sandbox.js";
import { type KubernetesSandboxOptions, resolveSettings } from "../src/settings.js";

/** A command that has started, and what the cluster can do to it. */
export interface Running {
  print(text: string): void;
  /** The command ends, and our script says so. */
  exit(code: number): void;
  /** The connection ends, with or without an exit status. */
  cut(status?: number): void;
  /** Everything in the pod is killed. */
  killPod(): void;
  /** The node falls silent. */
  freeze(): void;
  /** The API server hears of a change. Without one, the pod is gone. */
  report(status?: V1Pod["status"]): void;
}

export interface Behaviour {
  readonly onCommand?: (command: Running) => void;
  /** Is called for each pod of a run, and may throw or give its status. */
  readonly onCreate?: (pod: V1Pod) => V1Pod["status"] | undefined;
  /** Whether a pod of the role `from` reaches one of the role `to`. Default: only open pods do. */
  readonly reaches?: (from: string, to: string) => boolean;
}

export const running = (name: string) => ({
  ...{ name, image: "", imageID: "", ready: true, restartCount: 0 },
  state: { running: {} },
});

const digest = `sha256:${"0".repeat(64)}`;
const builder: ImageBuilder = {
  async build() {
    const image = { repository: "registry.invalid/a", digest, command: ["true"], volumes: [] };
    return { ok: true, log: "", image: { ...image, remove: async () => undefined } };
  },
  close: async () => undefined,
};

export function standInSandbox(behaviour: Behaviour, options?: Partial<KubernetesSandboxOptions>) {
  const { reaches = (from, to) => from === "probe" && to === "probe" } = behaviour;
  const pods = new Map<string, V1Pod>();
  const jobs = new Map<string, number>();
  const relays = new Map<string, { stream: ExecStream; isSilent: boolean }>();
  const watchers = new Set<(pod: V1Pod) => void>();
  const roleOf = (name: string) => name.split("-")[0];

  async function exec(name: string, _container: string, command: readonly string[]) {
    const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
    let cut!: (status?: number) => void;
    const ended = new Promise<number | undefined>((resolve) => (cut = resolve));
    void ended.then(() => [stdout.end(), stderr.end()]);
    const stream = { stdin, stdout, stderr, ended, close: () => cut() };
    const relay = relays.get(name) ?? { stream, isSilent: false };

    if (command[0] === "node") {
      relays.set(name, relay);
      stdout.write("ready\n");
      stdin.on("data", () => relay.isSilent || stdout.write("pong\n"));
    } else if (relay.stream === stream) {
      const to = command.at(-1) ?? "";
      const isReached = to === "127.0.0.1" || reaches(roleOf(name), roleOf(to));
      stdout.write(isReached ? "reached\n" : "refused\n");
    } else {
      stdin.once("data", (script) => {
        const [, mark] = /printf %s '([^']+)'/.exec(String(script)) ?? [];
        stdout.write(`${mark}run`);
        const sign = (code: number) => mark + String(code).padStart(3, "0");
        setImmediate(() =>
          behaviour.onCommand?.({
            cut,
            print: (text) => stdout.write(text),
            exit: (code) => [stdout.write(sign(code)), stderr.write(sign(code))],
            killPod: () => [relay.stream.close(), cut(137)],
            freeze: () => (relay.isSilent = true),
            report(status) {
              const pod = { ...pods.get(name), status };
              if (!status) return void pods.delete(name);
              pods.set(name, pod);
              for (const watcher of watchers) watcher(pod);
            },
          }),
        );
      });
    }
    return stream;
  }

  const cluster: Cluster = {
    exec,
    async createPod(pod) {
      const name = pod.metadata?.name ?? "";
      const containerStatuses = pod.spec?.containers.map((each) => running(each.name));
      const given = pod.spec?.initContainers && behaviour.onCreate?.(pod);
      pods.set(name, { ...pod, status: given ?? { podIP: name, containerStatuses } });
    },
    readPod: async (name) => pods.get(name),
    deletePod: async (name) => void pods.delete(name),
    watchPods: (_label, onPod, signal) =>
      new Promise((resolve) => {
        watchers.add(onPod);
        signal.onabort = () => resolve();
      }),
    async createJob({ metadata, spec }) {
      jobs.set(metadata?.name ?? "", spec?.activeDeadlineSeconds ?? 0);
      return "uid";
    },
    setJobDeadline: async (name, seconds) => jobs.has(name) && Boolean(jobs.set(name, seconds)),
    deleteJob: async (name) => void jobs.delete(name),
  };
  const sandbox = sandboxOn(async () => cluster, resolveSettings({ builder, ...options }));
  onTestFinished(() => sandbox.close());
  async function image() {
    const built = await sandbox.build([]);
    if (!built.ok) throw new Error(built.fault.message);
    return built.image;
  }
  return { sandbox, image, cluster, pods, jobs };
}
