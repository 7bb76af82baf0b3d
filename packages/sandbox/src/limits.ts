import { checkNumber } from "@tallyproof/core/internal";

/** What running code may use. The local adapter enforces only `outputBytes`. */
export interface SandboxLimits {
  /** Memory in MiB, with no swap. */
  readonly memoryMb: number;
  readonly cpus: number;
  /** Processes and threads. */
  readonly pids: number;
  readonly openFiles: number;
  /** MiB that it may write: the size of `/tmp`, or how far a workspace may grow. */
  readonly diskMb: number;
  /** Bytes of stdout and stderr together, for a service's life or for one command. */
  readonly outputBytes: number;
}

/** The limits of the Ditto subnet's sandbox. */
export const DEFAULT_LIMITS: SandboxLimits = {
  memoryMb: 3072,
  cpus: 2,
  pids: 512,
  openFiles: 1024,
  diskMb: 512,
  outputBytes: 8_388_608,
};

/** Timers overflow past this, and then fire at once. */
const MAX_TIMEOUT_MS = 2_147_483_647;

/**
 * Fills in {@link DEFAULT_LIMITS}.
 *
 * @throws `InputError` `OUT_OF_RANGE`. To an engine 0 often means no limit, so it is refused.
 */
export function resolveLimits(limits: Partial<SandboxLimits> = {}): SandboxLimits {
  const resolve = (name: keyof SandboxLimits, min: number): number =>
    checkNumber(`limits.${name}`, limits[name] ?? DEFAULT_LIMITS[name], {
      min,
      integer: name !== "cpus",
    });
  return {
    memoryMb: resolve("memoryMb", 16),
    cpus: resolve("cpus", 0.01),
    pids: resolve("pids", 16),
    openFiles: resolve("openFiles", 32),
    diskMb: resolve("diskMb", 1),
    outputBytes: resolve("outputBytes", 1),
  };
}

/**
 * Returns a deadline that a timer can hold. The default is that of a command, 2 minutes.
 *
 * @throws `InputError` `OUT_OF_RANGE`
 */
export function resolveTimeout(timeoutMs = 120_000): number {
  return checkNumber("timeoutMs", timeoutMs, { min: 1, max: MAX_TIMEOUT_MS });
}
