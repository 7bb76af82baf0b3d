// The keys of Harbor's `task.toml`, as of harbor 0.26, that `settings.ts` does not honour.
import { InputError } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";

/** Says what a value asks for that cannot be given, or nothing if it asks for no such thing. */
type Need = (value: unknown) => string | false;

const isEmpty = (value: unknown): boolean => Array.isArray(value) && value.length === 0;
const anyOf =
  (thing: string): Need =>
  (value) =>
    !isEmpty(value) && thing;
const phaseNetwork: Need = (mode) => mode === "public" && "the internet";
const harmless: Need = () => false;

const NEEDS: Readonly<Record<string, Need>> = {
  steps: anyOf("a task in several steps"),
  "agent.network_mode": phaseNetwork,
  "agent.allowed_hosts": anyOf("hosts on the internet"),
  "verifier.network_mode": phaseNetwork,
  "verifier.allowed_hosts": anyOf("hosts on the internet"),
  "verifier.environment": anyOf("a separate verifier image"),
  "verifier.environment_mode": (mode) => mode !== "shared" && "a separate verifier image",
  "verifier.collect": anyOf("commands in the agent's container"),
  "environment.allowed_hosts": anyOf("hosts on the internet"),
  "environment.os": (os) => String(os).toLowerCase() !== "linux" && "a system other than Linux",
  "environment.gpus": (count) => count !== 0 && "a GPU",
  "environment.tpu": anyOf("a TPU"),
  "environment.mcp_servers": anyOf("MCP servers"),
  "environment.skills_dir": anyOf("an agent that loads skills"),
  "environment.healthcheck": anyOf("a service that keeps running"),
  // These describe the task, say what to keep of a run, or matter only beside a key above.
  version: harmless,
  schema_version: harmless,
  source: harmless,
  task: harmless,
  artifacts: harmless,
  multi_step_reward_strategy: harmless,
  "environment.gpu_types": harmless,
  "environment.network_mode": harmless,
  "environment.allow_internet": harmless,
};

const FILE_NEEDS = {
  "environment/docker-compose.yaml": "Docker Compose",
  "trajectory.json": "an agent that resumes a conversation",
};

const TABLES = ["agent", "verifier", "environment", "solution"];

function keysOf(config: Readonly<Record<string, unknown>>): Map<string, unknown> {
  const entries = Object.entries(config).flatMap(([name, value]): [string, unknown][] =>
    TABLES.includes(name) && isRecord(value)
      ? Object.entries(value).map(([key, inner]) => [`${name}.${key}`, inner])
      : [[name, value]],
  );
  return new Map(entries);
}

/**
 * Refuses a task that asks for what no sandbox here gives, naming all of it.
 *
 * @throws {@link InputError} `UNSUPPORTED_TASK`.
 */
export function refuseUnsupported(
  config: Readonly<Record<string, unknown>>,
  paths: readonly string[],
  source: string,
): void {
  const keys = keysOf(config);
  const needs = [
    ...Object.entries(NEEDS).map(([key, need]) => [key, keys.has(key) && need(keys.get(key))]),
    ...Object.entries(FILE_NEEDS).filter(([path]) => paths.includes(path)),
  ].flatMap(([key, thing]) => (thing ? [`${String(key)} (${thing})`] : []));
  if (needs.length === 0) return;
  const message = `${source} asks for what is not supported: ${needs.join(", ")}.`;
  throw new InputError("UNSUPPORTED_TASK", message);
}

/** What a task's author should know has no effect. `honoured` is the config as it was read. */
export function notesOn(config: Readonly<Record<string, unknown>>, honoured: object): string[] {
  const keys = keysOf(config);
  const known = keysOf({ ...honoured });
  const notes = [...keys.keys()]
    .filter((key) => !known.has(key) && !Object.hasOwn(NEEDS, key))
    .map((key) => `${key} is no key of Harbor's, and is ignored.`);
  // Harbor writes this default into new tasks, so it shows no need. A check of the task does.
  const network = keys.has("environment.network_mode") ? "network_mode" : "allow_internet";
  const value = keys.get(`environment.${network}`);
  if (value !== true && value !== "public") return notes;
  return [...notes, `environment.${network} allows the internet, but tasks run without it.`];
}
