import type { Engine } from "./engine/engine.js";

/** On every container and image. Its value is the id of the session that made it. */
export const SESSION_LABEL = "tallyproof.session";

/** How long a lease may take between being created and being started. */
const STARTING_SECONDS = 600;

interface Listed {
  readonly Id: string;
  /** In seconds, by the engine's clock. */
  readonly Created: number;
  readonly Labels: Readonly<Record<string, string>>;
}

interface ListedContainer extends Listed {
  readonly Names: readonly string[];
  readonly State: string;
}

/** The name of the container that runs for exactly as long as a session's process is connected. */
export function leaseName(session: string): string {
  return `tallyproof-lease-${session}`;
}

/** Removes what sessions left behind whose lease has ended, on whichever machine they ran. */
export async function removeLeftovers(engine: Engine, engineTime: string): Promise<void> {
  const { images, containers } = await listLabelled(engine, SESSION_LABEL);
  const sessionOf = ({ Labels }: Listed): string => Labels[SESSION_LABEL] ?? "";
  const isStarting = ({ State, Created }: ListedContainer): boolean =>
    State === "created" && Date.parse(engineTime) / 1000 - Created < STARTING_SECONDS;
  const live = new Set(
    containers
      .filter((container) => container.Names.includes(`/${leaseName(sessionOf(container))}`))
      .filter((lease) => ["running", "paused"].includes(lease.State) || isStarting(lease))
      .map(sessionOf),
  );
  const isLeftover = (item: Listed): boolean => !live.has(sessionOf(item));
  await remove(engine, containers.filter(isLeftover), images.filter(isLeftover));
}

/** Removes all that carries `label`, given as `NAME=VALUE`. What will not go is left for later. */
export async function removeLabelled(engine: Engine, label: string): Promise<void> {
  // The engine takes a moment to let go of a cancelled build, or of a container that it is removing.
  for (let attempt = 0; attempt < 10; attempt++) {
    const { images, containers } = await listLabelled(engine, label);
    if (images.length + containers.length === 0) return;
    if (attempt > 0) await new Promise((resolve) => setTimeout(resolve, 100 * attempt));
    await remove(engine, containers, images);
  }
}

/** Removes a container and its volumes, if it can. */
export async function removeContainer(engine: Engine, id: string): Promise<void> {
  const query = { force: true, v: true };
  await engine.call("DELETE", `/containers/${id}`, { query }).catch(() => undefined);
}

async function listLabelled(
  engine: Engine,
  label: string,
): Promise<{ images: Listed[]; containers: ListedContainer[] }> {
  const filters = { label: [label] };
  // Images first: whoever made one of them had a lease by the time containers are listed.
  const images = await engine.call<Listed[]>("GET", "/images/json", { query: { filters } });
  const containers = await engine.call<ListedContainer[]>("GET", "/containers/json", {
    query: { filters, all: true },
  });
  return { images, containers };
}

async function remove(engine: Engine, containers: Listed[], images: Listed[]): Promise<void> {
  await Promise.all(containers.map(({ Id }) => removeContainer(engine, Id)));
  // Newest first, since an image cannot go before those built on it.
  for (const { Id } of images.toSorted((a, b) => b.Created - a.Created)) {
    await engine.call("DELETE", `/images/${Id}`, { query: { force: true } }).catch(() => undefined);
  }
}
