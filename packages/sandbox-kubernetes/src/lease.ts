import { randomBytes } from "node:crypto";
import type { V1OwnerReference } from "@kubernetes/client-node";
import type { Cluster } from "./cluster.js";
import { probePod } from "./pod-spec.js";
import type { Settings } from "./settings.js";

/**
 * The owner of a session's pods: a Job that runs nothing, and whose deadline is moved on for as
 * long as this process lives. Past it the cluster deletes the Job, and with it all that it owns.
 */
export interface Lease {
  /** Takes out the lease if there is none, or it has run out. */
  owner(): Promise<V1OwnerReference>;
  release(): Promise<void>;
}

const RENEWALS_PER_TERM = 5;

/** A {@link Lease} that is taken out at its first use. */
export function leaseOn(
  cluster: Cluster,
  settings: Settings,
  labels: Record<string, string>,
): Lease {
  let held: Promise<V1OwnerReference> | undefined;
  let renewal: NodeJS.Timeout | undefined;

  function forget(): void {
    clearInterval(renewal);
    held = undefined;
  }

  async function take(): Promise<V1OwnerReference> {
    const name = `lease-${randomBytes(8).toString("hex")}`;
    const takenAt = Date.now();
    const deadline = (): number => Math.ceil((Date.now() - takenAt + settings.leaseMs) / 1000);
    const uid = await cluster.createJob({
      metadata: { name, labels },
      spec: {
        parallelism: 0,
        completions: 1,
        activeDeadlineSeconds: deadline(),
        ttlSecondsAfterFinished: 0,
        template: { spec: { ...probePod(settings, 1), restartPolicy: "Never" } },
      },
    });
    renewal = setInterval(() => {
      // Through an outage the lease may well last, so only its absence ends it.
      void cluster.setJobDeadline(name, deadline()).then(
        (isThere) => {
          if (!isThere) forget();
        },
        () => undefined,
      );
    }, settings.leaseMs / RENEWALS_PER_TERM).unref();
    return { apiVersion: "batch/v1", kind: "Job", name, uid };
  }

  return {
    owner: () =>
      (held ??= take().catch((error: unknown) => {
        forget();
        throw error;
      })),
    async release() {
      const owner = await held?.catch(() => undefined);
      forget();
      if (owner) await cluster.deleteJob(owner.name);
    },
  };
}
