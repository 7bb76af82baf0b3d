import type { V1ContainerStatus, V1Pod } from "@kubernetes/client-node";
import { InfrastructureError } from "@tallyproof/core";
import { MAIN } from "./pod-spec.js";

const PULL_FAILURES = ["ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"];
const START_FAILURES = ["CreateContainerError", "RunContainerError", "StartError"];

/**
 * Whether the kubelet evicted the pod for passing its own limit on disk. Evictions that are not the
 * pod's doing have the same reason, but carry a condition as well.
 */
export function overfilledItsDisk(pod: V1Pod | undefined): boolean {
  const { reason, message = "" } = pod?.status ?? {};
  return reason === "Evicted" && !disruptionOf(pod) && message.includes(" limit");
}

/** The error for a pod that the cluster has taken away or is taking, or else `undefined`. */
export function lossOf(pod: V1Pod | undefined): InfrastructureError | undefined {
  const { phase, reason, message } = pod?.status ?? {};
  const why =
    disruptionOf(pod) ??
    (phase === "Failed" || phase === "Succeeded" ? (message ?? reason ?? "it ended") : undefined) ??
    (!pod || pod.metadata?.deletionTimestamp ? "it was deleted" : undefined);
  if (why === undefined) return undefined;
  return new InfrastructureError("POD_LOST", `The cluster took a pod away (${why}).`);
}

/**
 * How a new pod stands: running, or with an image that the runtime refuses, or `undefined` while
 * it is on its way.
 *
 * @throws `InfrastructureError` if it will never start, through no fault of that image.
 */
export function startOf(pod: V1Pod | undefined): { readonly refusal?: string } | undefined {
  const lost = lossOf(pod);
  if (lost) throw lost;
  const { initContainerStatuses = [], containerStatuses = [] } = pod?.status ?? {};
  const all = [...initContainerStatuses, ...containerStatuses];
  for (const { name, state, lastState } of all) {
    const { reason = "", message = "" } = state?.waiting ?? {};
    if (PULL_FAILURES.includes(reason)) {
      const advice = "Check the registry and the pull secret.";
      throw new InfrastructureError(
        "PULL_FAILED",
        `A node could not pull an image (${message}). ${advice}`,
      );
    }
    const ended = lastState?.terminated;
    if (name !== MAIN && ended && ended.exitCode !== 0) {
      const how = ended.message ?? `exit code ${ended.exitCode}`;
      throw new InfrastructureError(
        "POD_FAILED",
        `The container "${name}" of a pod failed (${how}).`,
      );
    }
  }

  const main = containerStatuses.find(({ name }) => name === MAIN);
  const others = containerStatuses.filter((status) => status !== main);
  if (!main || !others.every(({ state }) => state?.running)) return undefined;
  if (main.state?.running) return {};
  // The relay is the control: it has started on the same node, with the same settings.
  const refusal = others.length > 0 ? refusalOf(main) : undefined;
  return refusal === undefined ? undefined : { refusal };
}

/** What a pod that has not started is waiting for. */
export function delayOf(pod: V1Pod | undefined): string {
  const { conditions = [], initContainerStatuses = [], containerStatuses = [] } = pod?.status ?? {};
  const unscheduled = conditions.find(
    ({ type, status }) => type === "PodScheduled" && status !== "True",
  );
  const waits = [...initContainerStatuses, ...containerStatuses].map(({ state }) => state?.waiting);
  const waiting = waits.find((wait) => wait !== undefined);
  return unscheduled?.message ?? waiting?.message ?? waiting?.reason ?? "no node has taken it";
}

/** How often the main container has been killed for its memory or has otherwise ended. */
export function endingsOf(pod: V1Pod | undefined): number {
  const main = pod?.status?.containerStatuses?.find(({ name }) => name === MAIN);
  return (main?.restartCount ?? 0) + (main?.state?.running ? 0 : 1);
}

function disruptionOf(pod: V1Pod | undefined): string | undefined {
  const condition = pod?.status?.conditions?.find(
    ({ type, status }) => type === "DisruptionTarget" && status === "True",
  );
  return condition && (condition.message ?? condition.reason ?? "it was disrupted");
}

/** One failure could be the node's, so only a second counts. */
function refusalOf({ state, restartCount }: V1ContainerStatus): string | undefined {
  const { reason = "", message = reason } = state?.waiting ?? state?.terminated ?? {};
  const isFinal = reason === "CreateContainerError" || restartCount > 0;
  return isFinal && [...START_FAILURES, "CrashLoopBackOff"].includes(reason) ? message : undefined;
}
