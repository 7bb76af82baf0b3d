import { once } from "node:events";
import { DEFAULT_LIMITS } from "@tallyproof/sandbox";
import { helperSpec } from "../container-config.js";
import { startContainer } from "../container.js";
import { removeContainer } from "../leftovers.js";
import type { Session } from "../session.js";

/** BuildKit takes no limits, but runs its steps under any cgroup. This lends it a container's. */
export interface Cage {
  readonly cgroup: string;
  /** Aborts if the container ends, which takes its limits with it. */
  readonly lost: AbortSignal;
  remove(): Promise<void>;
}

const BUILD_PIDS = 4096;
/** Prints the path of its own cgroup (v1's for memory, or v2's), and waits. */
const PROGRAM = String.raw`
const lines = require("node:fs").readFileSync("/proc/self/cgroup", "utf8");
console.log((/:memory:(.*)/.exec(lines) ?? /^0::(.*)/m.exec(lines))[1]);
process.stdin.resume();`;

/** Starts a {@link Cage}, whose limits all steps of one build share. */
export async function openCage(session: Session, memoryMb: number): Promise<Cage> {
  const helper = helperSpec(session.relayImage, PROGRAM);
  const limits = { ...helper.limits, memoryMb, cpus: DEFAULT_LIMITS.cpus, pids: BUILD_PIDS };
  const id = await session.create({ ...helper, limits, seesCgroups: true });
  const { socket, stdout, stderr, closed } = await startContainer(session.engine, id);
  stderr.resume();
  const lost = new AbortController();
  void closed.then(() => {
    lost.abort();
  });
  const printed: unknown = await Promise.race([once(stdout, "data"), closed]);
  return {
    cgroup: String(printed).trim(),
    lost: lost.signal,
    async remove() {
      await removeContainer(session.engine, id);
      socket.destroy();
    },
  };
}
