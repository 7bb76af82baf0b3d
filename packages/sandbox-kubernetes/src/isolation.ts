import { once } from "node:events";
import { InfrastructureError } from "@tallyproof/core";
import { MAIN, probePod } from "./pod-spec.js";
import type { Session, StartedPod } from "./session.js";
import { within } from "./timers.js";

const PORT = 8080;
const ANSWER_MS = 120_000;
/** A listener, or a new pod's routes, can take a moment. */
const CONTROL_TRIES = 3;
/** It stays until we hang up, since what an exec prints just before it ends can be lost. */
const REQUEST = `$0 nc -w 5 "$1" ${PORT} </dev/null >/dev/null 2>&1 && echo reached || echo refused; read -r _`;

/**
 * Shows that a submission's pod can neither reach a listener of ours nor be reached. Two open pods
 * are the control: a network that carries nothing at all would prove nothing.
 *
 * @throws `InfrastructureError` `NOT_ISOLATED` or `ISOLATION_UNPROVEN`
 */
export async function proveIsolation(session: Session): Promise<void> {
  const spec = probePod(session.settings, PORT);
  const starting = [
    session.startPod("probe", spec),
    session.startPod("probe", spec),
    session.startPod("submission", spec),
  ] as const;
  const where = `the namespace ${session.settings.namespace}`;
  try {
    const [listener, caller, confined] = await Promise.all(starting);
    const controls = await Promise.all([
      reaches(session, caller, listener.address, CONTROL_TRIES),
      reaches(session, confined, "127.0.0.1", CONTROL_TRIES),
    ]);
    if (controls.includes(false)) {
      const message = `Isolation cannot be shown, since even pods of the role "probe" do not reach each other in ${where}. Leave them out of its network policies.`;
      throw new InfrastructureError("ISOLATION_UNPROVEN", message);
    }
    const leaks = await Promise.all([
      reaches(session, confined, listener.address),
      reaches(session, caller, confined.address),
    ]);
    if (leaks.includes(true)) {
      const message = `Submissions would have an open network in ${where}. Apply the NetworkPolicy in the manifests of @tallyproof/sandbox-kubernetes, on a network plug-in that enforces it, such as Calico or Cilium.`;
      throw new InfrastructureError("NOT_ISOLATED", message);
    }
  } finally {
    await Promise.allSettled(starting.map(async (pod) => (await pod).remove()));
  }
}

async function reaches(
  session: Session,
  from: StartedPod,
  address: string,
  tries = 1,
): Promise<boolean> {
  const command = ["/bin/busybox", "sh", "-c", REQUEST, "/bin/busybox", address];
  const stream = await session.cluster.exec(from.name, MAIN, command);
  const printed = Promise.race([once(stream.stdout, "data"), stream.ended]);
  const answer = String(await within(ANSWER_MS, printed)).trim();
  stream.close();
  if (answer === "reached") return true;
  if (answer === "refused") return tries > 1 && reaches(session, from, address, tries - 1);
  throw new InfrastructureError("ISOLATION_UNPROVEN", "A probe of the network gave no answer.");
}
