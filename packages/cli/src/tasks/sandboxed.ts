import type { Command } from "@commander-js/extra-typings";
import { addSandboxOptions, type SandboxChoice } from "../sandbox-option.js";

/** Adds the sandbox's flags, as a mapped type: commander wants an index signature for them. */
export function sandboxed<Args extends unknown[], Options extends Record<string, unknown>>(
  command: Command<Args, Options>,
): Command<Args, Options & Readonly<SandboxChoice>> {
  return addSandboxOptions(command);
}
