import type { Command } from "@commander-js/extra-typings";
import type { SubtensorNode } from "@tallyproof/chain";
import type { LogEntry, RunningService } from "@tallyproof/service";
import { nodeAt } from "../chain/node.js";
import type { Context } from "../command.js";
import { numberOption } from "../number-option.js";
import type { Project } from "../project/project.js";
import { pluginOption } from "../run-options.js";
import type { WorkFlags } from "../round/workplace.js";
import { addSandboxOptions } from "../sandbox-option.js";

/** Loaded late, since few commands need a server. */
export const loadService = (): Promise<typeof import("@tallyproof/service")> =>
  import("@tallyproof/service");

/** The flags that `serve` and `validate` share. */
export type ServiceFlags = Readonly<{ host?: string; port?: number; pollSeconds?: number }> &
  Pick<WorkFlags, keyof WorkFlags>;

/** Reads the value of `--poll-seconds`. */
export const pollSeconds = numberOption("--poll-seconds", { min: 0.01, max: 3600 });

/** Adds the {@link ServiceFlags}. `--sandbox` has no default, so that the config's holds. */
export function addServiceOptions<Args extends unknown[], Options extends Record<string, unknown>>(
  command: Command<Args, Options>,
  defaultPort: number,
): Command<Args, Options & ServiceFlags> {
  const port = numberOption("--port", { min: 0, max: 65_535, integer: true });
  command.option("--host <address>", "where to listen (default: 127.0.0.1, this machine only)");
  command.option("--port <n>", `(default: ${defaultPort})`, port);
  command.option("--poll-seconds <n>", "the pause between two looks (default: 6)", pollSeconds);
  command.addOption(pluginOption());
  addSandboxOptions(command).setOptionValue("sandbox", undefined);
  return command;
}

/** The config's node. An export cannot follow the chain, so it will not do. */
export async function nodeOrPractice({
  config,
  file,
}: Project): Promise<SubtensorNode | "practice"> {
  return config.chain === "practice" ? "practice" : nodeAt(config.chain, `Set "chain" in ${file}`);
}

/** A context whose every line on stderr is JSON, for a log collector. */
export function logging(context: Context): Context & { readonly log: (entry: LogEntry) => void } {
  const log = (entry: LogEntry): void => {
    context.note(JSON.stringify(entry));
  };
  return {
    ...context,
    log,
    note(message) {
      log({ time: new Date().toISOString(), level: "warn", event: "note", message });
    },
  };
}

/** Waits for Ctrl-C or SIGTERM, which is a service's ordinary end. */
export async function untilStopped({ url, done }: RunningService, context: Context): Promise<void> {
  await done;
  context.finish({ json: { url, stopped: true }, text: () => "" });
}
