import { checkNumber, checkOptions, wrongArgument } from "@tallyproof/core/internal";
import type { ImageBuilder } from "@tallyproof/sandbox";

/** Options of `kubernetesSandbox`. */
export interface KubernetesSandboxOptions {
  /** Builds each image once and pushes it, such as `dockerBuilder`. It is closed with the sandbox. */
  readonly builder: ImageBuilder;
  /** Default `tallyproof`, which the shipped manifests make. */
  readonly namespace?: string;
  /** A file. Default: `KUBECONFIG`, `~/.kube/config`, or the account of the pod that this runs in. */
  readonly kubeconfig?: string;
  /** Default: the kubeconfig's current one. */
  readonly context?: string;
  /** How many services, commands and workspaces may be in flight. More wait here. Default 100. */
  readonly maxRuns?: number;
  /** How long a pod may wait for quota, a node and its images. Default 15 minutes. */
  readonly startTimeoutMs?: number;
  /** How long after this process is killed the cluster removes its pods. Default 5 minutes. */
  readonly leaseMs?: number;
  /**
   * A pod reserves its CPU and memory limits divided by this. Above 1, a crowded node slows
   * submissions or kills them for memory, and that cannot be told from their own fault. Default 1.
   */
  readonly overcommit?: number;
  /**
   * Whether each pod gets a user namespace, which `limits.pids` and a workspace's `user: 0` need.
   * Turn it off for nodes without containerd 2 or Linux 6.3, and set their `podPidsLimit`. Default true.
   */
  readonly userNamespaces?: boolean;
  /** Room in a workspace for the copy of its work tree, in MiB. Default 4096. */
  readonly workTreeMb?: number;
  /** A trusted image with Node 18 or later. Default `node:22-alpine`. */
  readonly relayImage?: string;
  /** A trusted image whose `/bin/busybox` is statically linked. Default `busybox:1.37-musl`. */
  readonly toolsImage?: string;
  /** The name of a Secret with which nodes pull. Default: none. */
  readonly pullSecret?: string;
  /** The labels of the nodes that may run submissions. Default: any node. */
  readonly nodeSelector?: Readonly<Record<string, string>>;
  /** Such as gVisor's. Default: the nodes' own runtime. */
  readonly runtimeClass?: string;
}

type Unset = "kubeconfig" | "context" | "pullSecret" | "nodeSelector" | "runtimeClass";

/** The options, checked and with their defaults. */
export type Settings = Required<Omit<KubernetesSandboxOptions, Unset>> &
  Pick<KubernetesSandboxOptions, Unset>;

/** @throws `InputError` `INVALID_ARGUMENT` or `OUT_OF_RANGE` */
export function resolveSettings(given: KubernetesSandboxOptions): Settings {
  const options = checkOptions("options", given);
  const { builder, namespace = "tallyproof" } = options;
  if (typeof builder?.build !== "function") {
    throw wrongArgument("builder", builder, "one such as dockerBuilder({ repository })");
  }
  if (!/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(namespace)) {
    throw wrongArgument("namespace", namespace, "lower-case letters, digits and hyphens");
  }
  const whole = (min: number): Parameters<typeof checkNumber>[2] => ({
    min,
    max: 2 ** 31 - 1,
    integer: true,
  });
  return {
    ...options,
    builder,
    namespace,
    maxRuns: checkNumber("maxRuns", options.maxRuns ?? 100, whole(1)),
    startTimeoutMs: checkNumber("startTimeoutMs", options.startTimeoutMs ?? 900_000, whole(1)),
    leaseMs: checkNumber("leaseMs", options.leaseMs ?? 300_000, whole(5000)),
    overcommit: checkNumber("overcommit", options.overcommit ?? 1, { min: 1 }),
    workTreeMb: checkNumber("workTreeMb", options.workTreeMb ?? 4096, whole(1)),
    userNamespaces: options.userNamespaces ?? true,
    relayImage: options.relayImage ?? "node:22-alpine",
    toolsImage: options.toolsImage ?? "busybox:1.37-musl",
  };
}
