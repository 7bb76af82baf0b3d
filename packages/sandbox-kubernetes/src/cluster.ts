import type { Readable, Writable } from "node:stream";
import type { V1Job, V1Pod } from "@kubernetes/client-node";
import { InfrastructureError } from "@tallyproof/core";

/** All that the adapter asks of one namespace. Each call fails with an `InfrastructureError`. */
export interface Cluster {
  createPod(pod: V1Pod): Promise<void>;
  /** Gives `undefined` if it is gone. */
  readPod(name: string): Promise<V1Pod | undefined>;
  deletePod(name: string): Promise<void>;
  /** Reports each pod that has the label, and then each change, until `signal` aborts or it is cut. */
  watchPods(label: string, onPod: (pod: V1Pod) => void, signal: AbortSignal): Promise<void>;
  /** Gives the job's `uid`. */
  createJob(job: V1Job): Promise<string>;
  /** Gives false if the job is gone. */
  setJobDeadline(name: string, seconds: number): Promise<boolean>;
  deleteJob(name: string): Promise<void>;
  exec(pod: string, container: string, command: readonly string[]): Promise<ExecStream>;
}

/** A program that runs in a container. */
export interface ExecStream {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Settles when the connection ends, with the exit code if the cluster sent one. */
  readonly ended: Promise<number | undefined>;
  close(): void;
}

/** The API server answered, and said no. */
export class ClusterRefusal extends InfrastructureError {
  readonly status: number;

  constructor(status: number, reason: string) {
    const mend = status === 401 || status === 404 ? " Check the kubeconfig and the namespace." : "";
    super("CLUSTER_REFUSED", `The cluster refused a request (${status}): ${reason}.${mend}`);
    this.status = status;
  }
}
