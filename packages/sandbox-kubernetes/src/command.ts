import { randomBytes } from "node:crypto";
import type { Readable } from "node:stream";
import { type Fault, InfrastructureError } from "@tallyproof/core";
import {
  KILLED,
  neverStarted,
  outOfMemory,
  overDiskLimit,
  type ProcessExit,
  type SandboxProcess,
} from "@tallyproof/sandbox/adapter";
import { splitSigns } from "./marked-output.js";
import { PATIENCE_MS, type Pod } from "./pod.js";
import { MAIN, RELAY } from "./pod-spec.js";
import { endingsOf } from "./pod-status.js";
import { type Execution, LAUNCHER, scriptOf, SIGNS } from "./script.js";
import { pause, within } from "./timers.js";

/** A command, as far as its exec's connection tells. */
interface Launch {
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly started: Promise<boolean>;
  readonly ended: Promise<Ending>;
  readonly hangUp: () => void;
}

type Ending =
  /** The script saw the command end, and all its output has come. */
  | { readonly kind: "exited"; readonly exitCode: number }
  | { readonly kind: "over-disk" | "hung-up" }
  /** The connection ended first, with the script's own exit code if the cluster sent one. */
  | { readonly kind: "cut"; readonly status: number | undefined };

/** The pauses before each further try. They outlast the kubelet's first waits before a restart. */
const PAUSES_MS = [500, 1500, 3000, 5000, 10_000, 20_000, 40_000];

/** The pods in which the submission's code has run, and how often it has been killed there. */
const killsIn = new WeakMap<Pod, number>();

/** Starts a command in a pod, and returns once it runs, so that the way there is on no clock. */
export async function startCommand(pod: Pod, execution: Execution): Promise<SandboxProcess> {
  if (pod.refusal !== undefined) return neverStarted(`The image cannot be started. ${pod.refusal}`);
  let problem = "";
  for (const pauseMs of [0, ...PAUSES_MS]) {
    if (pauseMs > 0) await pause(pauseMs, pod.gone);
    const launch = await launchIn(pod, MAIN, execution);
    if (typeof launch !== "string") {
      killsIn.set(pod, killsIn.get(pod) ?? 0);
      return {
        ...launch,
        kill: launch.hangUp,
        exited: launch.ended.then((end) => judge(pod, end)),
      };
    }
    problem = launch;
    const fault = await pod.check();
    if (fault) return endedBy(fault);
  }
  // The container that the submission cannot touch is the control.
  const control = killsIn.has(pod) ? await launchIn(pod, RELAY, { command: ["/"] }) : problem;
  if (typeof control === "string") {
    throw new InfrastructureError(
      "EXEC_FAILED",
      `No command starts in the pod ${pod.name}. ${problem}`,
    );
  }
  control.hangUp();
  return neverStarted("The workspace will not stay up: a command broke it.");
}

function endedBy(fault: Fault): SandboxProcess {
  return { ...neverStarted(""), exited: Promise.resolve({ exitCode: KILLED, fault }) };
}

/** Gives the reason if the command did not start. */
async function launchIn(
  pod: Pod,
  container: string,
  execution: Execution,
): Promise<Launch | string> {
  if (pod.gone.aborted) return "The pod is gone.";
  const launch = await connect(pod, container, execution).catch((error: unknown) => {
    if (error instanceof InfrastructureError) return error.message;
    throw error;
  });
  if (typeof launch === "string" || (await within(PATIENCE_MS, launch.started))) return launch;
  launch.hangUp();
  return String(launch.stderr.read() ?? "").trim();
}

async function connect(pod: Pod, container: string, execution: Execution): Promise<Launch> {
  const { cluster, settings } = pod.session;
  const stdin = Buffer.from(execution.stdin ?? "");
  const mark = `\x02${randomBytes(16).toString("hex")}`;
  const stream = await cluster.exec(pod.name, container, LAUNCHER);

  let start: (started: boolean) => void;
  let end: (ending: Ending) => void;
  const started = new Promise<boolean>((resolve) => (start = resolve));
  const ended = new Promise<Ending>((resolve) => (end = resolve));
  const hangUp = (): void => {
    end({ kind: "hung-up" });
  };
  const lose = (): void => {
    end({ kind: "cut", status: undefined });
  };
  let finishedOutputs = 0;
  function onSign(sign: string): void {
    if (sign === SIGNS.started) start(true);
    else if (sign === SIGNS.overDisk) end({ kind: "over-disk" });
    else if (++finishedOutputs === 2) end({ kind: "exited", exitCode: Number(sign) });
  }
  const stdout = splitSigns(stream.stdout, mark, onSign);
  const stderr = splitSigns(stream.stderr, mark, onSign);

  pod.gone.addEventListener("abort", lose);
  if (pod.gone.aborted) lose();
  void stream.ended.then((status) => {
    end({ kind: "cut", status });
  });
  void ended.then(() => {
    start(false);
    pod.gone.removeEventListener("abort", lose);
    stream.close();
  });
  stream.stdin.write(scriptOf({ ...execution, stdin }, mark, pod, settings));
  stream.stdin.write(stdin);
  return { stdout, stderr, started, ended, hangUp };
}

/** An eviction kills with the same signal as the memory limit does, so the pod is checked first. */
async function judge(pod: Pod, ending: Ending): Promise<ProcessExit> {
  const evicted = await pod.check();
  if (evicted) return { exitCode: KILLED, fault: evicted };
  if (ending.kind === "over-disk") return { exitCode: KILLED, fault: overDiskLimit(pod.limits) };
  if (ending.kind !== "exited" && ending.kind !== "cut") return { exitCode: KILLED };

  // The script never ends by itself. A signal is the submission's doing; "success" is a lost reply.
  const exitCode = ending.kind === "exited" ? ending.exitCode : await signalOf(pod, ending.status);
  if (exitCode !== KILLED) return { exitCode };
  killsIn.set(pod, (killsIn.get(pod) ?? 0) + 1);
  return { exitCode, fault: outOfMemory(pod.limits) };
}

async function signalOf(pod: Pod, status = 0): Promise<number> {
  if (status > 128) return status;
  // A container that is killed for its memory can take the exit code with it.
  const hasEnded = await pod.session.awaitPod(
    pod.name,
    (now) => endingsOf(now) > (killsIn.get(pod) ?? 0) || undefined,
    PATIENCE_MS / 2,
    pod.gone,
  );
  if (hasEnded && !(await pod.check())) return KILLED;
  throw new InfrastructureError(
    "OUTPUT_CUT_SHORT",
    `The connection to a command in the pod ${pod.name} broke.`,
  );
}
