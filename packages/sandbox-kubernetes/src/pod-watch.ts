import type { V1Pod } from "@kubernetes/client-node";
import type { Cluster } from "./cluster.js";
import { pause } from "./timers.js";

/**
 * Waits until `judge` makes something of a pod, which is `undefined` once it is gone.
 * Gives `undefined` if `signal` aborts or `ms` pass first.
 */
export type AwaitPod = <Result>(
  name: string,
  judge: (pod: V1Pod | undefined) => Result | undefined,
  ms: number,
  signal: AbortSignal,
) => Promise<Result | undefined>;

/** A watch can miss a deletion, or hang, so a pod that is long silent is asked about. */
const SILENCE_MS = 15_000;
/** Each new watch is sent every pod again, so one is kept for a moment in case it is needed. */
const LINGER_MS = 2000;

/** Follows all of a session's pods over one connection, for as long as any is waited for. */
export function watchPods(cluster: Cluster, label: string, closing: AbortSignal): AwaitPod {
  const listeners = new Map<string, Set<(pod: V1Pod) => void>>();
  let watching: AbortController | undefined;
  let idle: NodeJS.Timeout | undefined;
  function stop(): void {
    watching?.abort();
    watching = undefined;
  }
  closing.addEventListener("abort", stop);

  async function watch({ signal }: AbortController): Promise<void> {
    const tell = (pod: V1Pod): void => {
      for (const listener of listeners.get(pod.metadata?.name ?? "") ?? []) listener(pod);
    };
    while (!signal.aborted) {
      await cluster.watchPods(label, tell, signal).catch(() => undefined);
      await pause(1000, signal);
    }
  }

  return async (name, judge, ms, signal) => {
    const deadline = Date.now() + ms;
    let news: V1Pod | undefined;
    let woken = new AbortController();
    function listener(pod: V1Pod): void {
      news = pod;
      woken.abort();
    }
    listeners.set(name, (listeners.get(name) ?? new Set()).add(listener));
    clearTimeout(idle);
    if (!watching && !closing.aborted) void watch((watching = new AbortController()));
    try {
      do {
        const heard = news;
        [news, woken] = [undefined, new AbortController()];
        const result = judge(heard ?? (await cluster.readPod(name)));
        if (result !== undefined) return result;
        await pause(
          Math.min(SILENCE_MS, deadline - Date.now()),
          AbortSignal.any([signal, woken.signal]),
        );
      } while (!signal.aborted && Date.now() < deadline);
      return undefined;
    } finally {
      listeners.get(name)?.delete(listener);
      if (listeners.get(name)?.size === 0) listeners.delete(name);
      if (listeners.size === 0) idle = setTimeout(stop, LINGER_MS).unref();
    }
  };
}
