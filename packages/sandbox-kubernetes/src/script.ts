import type { Environment } from "@tallyproof/sandbox";
import { BUSYBOX, type PodPlan, SCRATCH } from "./pod-spec.js";
import type { Settings } from "./settings.js";

/** One command for a pod's main container. */
export interface Execution {
  readonly command: readonly string[];
  /** Default: the image's `WORKDIR`. */
  readonly cwd?: string;
  readonly env?: Environment;
  readonly stdin?: string | Uint8Array;
  /** In a workspace: the KiB past which its folders have grown too far. */
  readonly maxScratchKb?: number;
}

/**
 * What the script prints after the mark: that the command starts, that the disk is full, or else
 * the exit code in three digits. The first is on stdout, the second on stderr and the last on both.
 */
export const SIGNS = { started: "run", overDisk: "dsk" } as const;
export const SIGN_BYTES = 3;

/**
 * The one program that is run by exec. It reads its script from stdin, since an exec's arguments
 * are a URL, which is short and which the cluster logs.
 */
export const LAUNCHER = [
  BUSYBOX,
  "sh",
  "-c",
  `tp_nl='\n'; IFS= read -r tp_do; eval "$tp_do"`,
  BUSYBOX,
];

/** Prints the KiB that a workspace's folders hold. `$0` is BusyBox. */
export const MEASURE = `$0 du -sk ${SCRATCH} 2>/dev/null | $0 cut -f1`;

/** Our own processes in the container, which count towards its user's limit. */
const OWN_PROCESSES = 4;
const DISK_CHECK_SECONDS = 2;

/**
 * One line of shell that runs a command under its limits, kills what it left, and prints its exit
 * code. It then waits for us to hang up, because a cluster can lose the end of an exec's output and
 * still report success. Output is whole if and only if that code follows it.
 */
export function scriptOf(
  execution: Execution & { readonly stdin: Uint8Array },
  mark: string,
  { limits, folders }: PodPlan,
  settings: Settings,
): string {
  const { command, cwd, env = {}, stdin, maxScratchKb } = execution;
  const say = (sign: string): string => `printf %s ${quote(mark)}${sign}`;
  // One file that any container may write, /dev/termination-log, is outside every other limit.
  const fileMb = 2 * limits.diskMb + (folders ? settings.workTreeMb : 0);
  const setLimits = [
    `ulimit -c 0 && ulimit -n ${limits.openFiles} && ulimit -f ${fileMb * 2048}`,
    // Linux counts processes by user, so without a user namespace all pods would share this limit.
    ...(settings.userNamespaces ? [`ulimit -u ${limits.pids + OWN_PROCESSES}`] : []),
  ].join(" && ");
  const sweep = "kill -9 -1 2>/dev/null";
  const [program = "", ...args] = command;
  const variables = Object.entries(env).map(([name, value]) => quote(`${name}=${value}`));
  const run = [
    ...(cwd === undefined ? [] : [`cd ${quote(cwd)} || exit 126`]),
    findProgram(program, env.PATH),
    setLimits,
    `exec $0 env -- ${variables.join(" ")} "$tp_program" ${args.map(quote).join(" ")}`,
  ].join("; ");
  const checkDisk = `[ "$(${MEASURE})" -gt ${maxScratchKb ?? 0} ] 2>/dev/null && ${say(SIGNS.overDisk)} >&2`;
  const watchesDisk = maxScratchKb !== undefined;

  return `${[
    sweep,
    `(${setLimits}) || exit`,
    say(SIGNS.started),
    ...(watchesDisk ? [`(while $0 sleep ${DISK_CHECK_SECONDS}; do ${checkDisk}; done &)`] : []),
    stdin.length === 0
      ? `(${run}) </dev/null`
      : `$0 head -c ${stdin.length} 2>/dev/null | (${run})`,
    "tp_code=$((1000 + $?))",
    sweep,
    ...(watchesDisk ? [checkDisk] : []),
    say("${tp_code#1}"),
    `${say("${tp_code#1}")} >&2`,
    "$0 cat >/dev/null",
  ].join("; ")}\n`;
}

/** A word of shell that stays on one line. */
export function quote(word: string): string {
  return `'${word.replaceAll("'", String.raw`'\''`).replaceAll("\n", `'"$tp_nl"'`)}'`;
}

/** BusyBox may prefer its own programs to the image's, so the path is searched here. */
function findProgram(program: string, path: string | undefined): string {
  const name = quote(program);
  if (program.includes("/")) return `tp_program=${name}`;
  return [
    `tp_program=; tp_path=${path === undefined ? "$PATH" : quote(path)}; IFS=:; set -f`,
    `for tp_at in $tp_path; do tp_at=\${tp_at:-.}/${name}`,
    `if [ -f "$tp_at" ] && [ -x "$tp_at" ]; then tp_program=$tp_at; break; fi; done`,
    `[ "$tp_program" ] || { echo ${name}: not found >&2; exit 127; }`,
  ].join("; ");
}
