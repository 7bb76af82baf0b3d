import { setTimeout as sleep } from "node:timers/promises";
import { TallyproofError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { Hono } from "hono";
import { Counter, Gauge, Registry } from "prom-client";

const LONGEST_BACK_OFF = 16;

/** One line of a service's log. `event` is stable; the message is not. */
export interface LogEntry {
  readonly time: string;
  readonly level: "info" | "warn" | "error";
  readonly event: string;
  readonly message: string;
  readonly [field: string]: unknown;
}

/** The log, the metrics and the health of one service. */
export interface Monitor {
  /** Logs an event, and counts it. */
  log(level: LogEntry["level"], event: string, message: string, fields?: object): void;
  gauge(name: string, help: string): Gauge;
  /** Does `work` until the service stops, pausing longer after each failure. It never rejects. */
  repeat(task: string, pauseMs: number, work: () => Promise<void>): Promise<void>;
  /** `/health` and `/metrics`. */
  readonly routes: Hono;
}

export const codeOf = (error: unknown): string =>
  error instanceof TallyproofError ? error.code : "UNEXPECTED";

function logToStderr(entry: LogEntry): void {
  process.stderr.write(`${JSON.stringify(entry)}\n`);
}

export function openMonitor(signal: AbortSignal, write = logToStderr): Monitor {
  const registers = [new Registry()] as [Registry];
  const events = new Counter({
    name: "tallyproof_events_total",
    help: "Lines logged, by event.",
    labelNames: ["event", "level"],
    registers,
  });
  const perTask = (name: string, help: string): Gauge<"task"> =>
    new Gauge({ name: `tallyproof_task_${name}`, help, labelNames: ["task"], registers });
  const failing = perTask("failing", "1 while a task's last try has failed.");
  const succeeded = perTask("last_success_seconds", "When a task last succeeded, in Unix time.");
  // Only codes, since a message may name this machine's paths and hosts.
  const tasks: Record<string, string> = {};

  const log: Monitor["log"] = (level, event, message, fields) => {
    events.inc({ event, level });
    write({ time: new Date().toISOString(), level, event, message, ...fields });
  };

  async function repeat(task: string, pauseMs: number, work: () => Promise<void>): Promise<void> {
    const isStopped = (): boolean => signal.aborted;
    tasks[task] = "starting";
    for (let failures = 0; !isStopped();) {
      try {
        await work();
        if (failures > 0) log("info", `${task}-recovered`, `The ${task} task works again.`);
        [failures, tasks[task]] = [0, "ok"];
        succeeded.setToCurrentTime({ task });
      } catch (error) {
        if (isStopped()) return;
        [failures, tasks[task]] = [failures + 1, codeOf(error)];
        log("error", `${task}-failed`, messageOf(error), { code: codeOf(error), failures });
      }
      failing.set({ task }, Math.sign(failures));
      const pause = pauseMs * Math.min(2 ** failures, LONGEST_BACK_OFF);
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  }

  const routes = new Hono()
    .get("/health", (c) => {
      const healthy = Object.values(tasks).every((status) => ["starting", "ok"].includes(status));
      return c.json({ healthy, tasks }, healthy ? 200 : 503);
    })
    .get("/metrics", async (c) =>
      c.text(await registers[0].metrics(), 200, { "Content-Type": registers[0].contentType }),
    );
  const gauge: Monitor["gauge"] = (name, help) =>
    new Gauge({ name: `tallyproof_${name}`, help, registers });
  return { log, gauge, repeat, routes };
}
