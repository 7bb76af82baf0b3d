import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { V1Pod, V1PodSpec } from "@kubernetes/client-node";
import { InfrastructureError } from "@tallyproof/core";
import { type Cluster, ClusterRefusal } from "./cluster.js";
import { leaseOn } from "./lease.js";
import { delayOf, startOf } from "./pod-status.js";
import { type AwaitPod, watchPods } from "./pod-watch.js";
import type { Settings } from "./settings.js";
import { pause } from "./timers.js";

/** The shipped NetworkPolicy cuts off `submission`. A pod's name starts with its role. */
export type Role = "submission" | "probe";

/** A pod that has a node. */
export interface StartedPod {
  readonly name: string;
  readonly address: string;
  /** Present if the runtime will not start the main container's image. */
  readonly refusal?: string;
  /** Never fails: what cannot be deleted now goes with the lease. */
  remove(): Promise<void>;
}

/** One sandbox's use of a cluster. All that it makes carries its label, and is owned by its lease. */
export interface Session {
  readonly cluster: Cluster;
  readonly settings: Settings;
  /** Aborts when the sandbox starts to close. */
  readonly closing: AbortSignal;
  readonly awaitPod: AwaitPod;
  /** Creates a pod and waits for it to start. */
  startPod(role: Role, spec: V1PodSpec, signal?: AbortSignal): Promise<StartedPod>;
  close(): Promise<void>;
}

const SESSION_LABEL = "tallyproof.session";
const QUOTA_PAUSE_MS = 3000;

/** Makes nothing in the cluster until a pod is needed. */
export function openSession(cluster: Cluster, settings: Settings, closing: AbortSignal): Session {
  setMaxListeners(0, closing);
  const id = randomBytes(8).toString("hex");
  const labels = { "app.kubernetes.io/managed-by": "tallyproof", [SESSION_LABEL]: id };
  const lease = leaseOn(cluster, settings, labels);
  const awaitPod = watchPods(cluster, `${SESSION_LABEL}=${id}`, closing);
  const removers = new Set<() => Promise<void>>();
  let made = 0;

  /** A full quota is waited out like a full cluster. */
  async function create(pod: V1Pod, deadline: number, signal: AbortSignal): Promise<void> {
    for (;;) {
      try {
        await cluster.createPod(pod);
        return;
      } catch (error) {
        if (!(error instanceof ClusterRefusal)) throw error;
        // The reply to an earlier try was lost.
        if (error.status === 409 && error.message.includes("already exists")) return;
        if (!/exceeded quota|status unknown for quota|on resourcequotas/.test(error.message))
          throw error;
        await pause(QUOTA_PAUSE_MS, signal);
        if (signal.aborted || Date.now() > deadline)
          throw new InfrastructureError("QUOTA_FULL", error.message);
      }
    }
  }

  async function startPod(role: Role, spec: V1PodSpec, stop?: AbortSignal): Promise<StartedPod> {
    closing.throwIfAborted();
    const name = `${role}-${id}-${++made}`;
    const deadline = Date.now() + settings.startTimeoutMs;
    const signal = stop ? AbortSignal.any([closing, stop]) : closing;
    const created = lease.owner().then((owner) => {
      const roleLabel = { "tallyproof.role": role };
      const metadata = { name, labels: { ...labels, ...roleLabel }, ownerReferences: [owner] };
      return create({ metadata, spec }, deadline, signal);
    });
    let removed: Promise<void> | undefined;
    const remove = (): Promise<void> =>
      (removed ??= Promise.allSettled([created])
        .then(() => cluster.deletePod(name))
        .catch(() => undefined)
        .finally(() => removers.delete(remove)));
    removers.add(remove);

    try {
      await created;
      let last: V1Pod | undefined;
      const started = await awaitPod(
        name,
        (pod) => startOf((last = pod)),
        deadline - Date.now(),
        signal,
      );
      if (started) return { name, address: last?.status?.podIP ?? "", ...started, remove };
      const message = `A pod did not start within ${settings.startTimeoutMs / 1000} s (${delayOf(last)}).`;
      throw new InfrastructureError("POD_NOT_STARTED", message);
    } catch (error) {
      await remove();
      stop?.throwIfAborted();
      throw error;
    }
  }

  return {
    cluster,
    settings,
    closing,
    awaitPod,
    startPod,
    async close() {
      await Promise.all([...removers].map((remove) => remove()));
      await lease.release().catch(() => undefined);
    },
  };
}
