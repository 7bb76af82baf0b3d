import type { V1Pod } from "@kubernetes/client-node";
import { type Fault, InfrastructureError } from "@tallyproof/core";
import type { Listeners, RunOptions } from "@tallyproof/sandbox";
import { overDiskLimit, planRelay, sandboxClosed } from "@tallyproof/sandbox/adapter";
import type { ExecStream } from "./cluster.js";
import { type PodPlan, RELAY, submissionPod } from "./pod-spec.js";
import { lossOf, overfilledItsDisk } from "./pod-status.js";
import type { Session, StartedPod } from "./session.js";
import { within } from "./timers.js";

/** A submission's pod, with its relay running. */
export interface Pod extends PodPlan, Pick<StartedPod, "name" | "refusal"> {
  readonly session: Session;
  /** The listeners as seen from inside. */
  readonly reach: Listeners;
  /** Aborts when the pod is removed or its relay ends. */
  readonly gone: AbortSignal;
  publish(): Promise<string>;
  /**
   * Call it before blaming a submission. It throws unless the pod has been there all along, or was
   * evicted by its own fault, which it then gives.
   */
  check(): Promise<Fault | undefined>;
  remove(): Promise<void>;
}

/** Starts a pod once there is room for one. */
export type OpenPod = (plan: PodPlan, options: PodOptions) => Promise<Pod>;

type PodOptions = Pick<RunOptions, "reach" | "signal">;

/** How long the node has to answer, and then the API server to say why it did not. */
export const PATIENCE_MS = 60_000;

/** Starts a pod. The relay is its whole network, and also the proof that its node is alive. */
export async function openPod(session: Session, plan: PodPlan, options: PodOptions): Promise<Pod> {
  const relay = planRelay(options.reach);
  const spec = submissionPod(session.settings, plan);
  const started = await session.startPod("submission", spec, options.signal);
  const { name, refusal } = started;
  const removing = new AbortController();
  const stopped = AbortSignal.any([removing.signal, session.closing]);
  const gone = new AbortController();
  let stream: ExecStream | undefined;
  const hangUp = (): void => {
    gone.abort();
    stream?.close();
  };
  session.closing.addEventListener("abort", hangUp, { signal: removing.signal });
  function remove(): Promise<void> {
    removing.abort();
    hangUp();
    return started.remove();
  }

  /** The pod's status lags behind what happened to it, so this waits for it to catch up. */
  async function explain(): Promise<Fault> {
    const judge = (pod: V1Pod | undefined): Fault | Error | undefined =>
      overfilledItsDisk(pod) ? overDiskLimit(plan.limits) : lossOf(pod);
    const reason = await session.awaitPod(name, judge, PATIENCE_MS, stopped);
    if (stopped.aborted) throw sandboxClosed();
    if (reason && !(reason instanceof Error)) return reason;
    const message = `The pod ${name} stopped answering: its node, or the way there, is down.`;
    throw reason ?? new InfrastructureError("POD_UNREACHABLE", message);
  }

  try {
    stream = await session.cluster.exec(name, RELAY, ["node", "-e", relay.program]);
    stream.stderr.resume();
    void stream.ended.then(hangUp);
    const link = relay.connect(stream.stdout, stream.stdin);
    if (!(await within(PATIENCE_MS, link.ready)) || stopped.aborted) {
      const message = `The relay (${session.settings.relayImage}) did not start in the pod ${name}.`;
      throw (
        lossOf(await session.cluster.readPod(name)) ??
        new InfrastructureError("RELAY_FAILED", message)
      );
    }
    let ending: Promise<Fault> | undefined;
    async function check(): Promise<Fault | undefined> {
      if (stopped.aborted) throw sandboxClosed();
      if (!gone.signal.aborted && (await within(PATIENCE_MS, link.ping()))) return undefined;
      hangUp();
      return (ending ??= explain());
    }
    const { reach } = relay;
    return {
      ...plan,
      session,
      name,
      refusal,
      reach,
      gone: gone.signal,
      publish: link.publish,
      check,
      remove,
    };
  } catch (error) {
    await remove();
    throw error;
  }
}
