import { type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { localSandbox, type Sandbox } from "@tallyproof/sandbox";
import { dockerSandbox } from "@tallyproof/sandbox-docker";
import type { Context } from "./command.js";

/** What {@link addSandboxOptions} adds to a command's options. */
export interface SandboxChoice {
  readonly sandbox: "docker" | "local";
  readonly buildNetwork?: boolean;
  readonly buildArg?: Readonly<Record<string, string>>;
}

/** Adds `--sandbox`, `--build-network` and `--build-arg`. */
export function addSandboxOptions<Args extends unknown[], Options extends Record<string, unknown>>(
  command: Command<Args, Options>,
): Command<Args, Options & Readonly<SandboxChoice>> {
  command.addOption(
    new Option("--sandbox <kind>", "where submissions run; local isolates nothing")
      .choices(["docker", "local"])
      .default("docker"),
  );
  command.option("--build-network", "let Dockerfiles use the network, to install packages");
  command.option("--build-arg <NAME=VALUE>", "set an ARG of Dockerfiles; repeatable", addBuildArg);
  return command as Command<Args, Options & Readonly<SandboxChoice>>;
}

function addBuildArg(text: string, earlier?: Record<string, string>): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Pass NAME=VALUE.");
  return { ...earlier, [name]: value };
}

/** Does `work` in the chosen sandbox, and closes it afterwards or at Ctrl-C. */
export async function withSandbox<Result>(
  choice: SandboxChoice,
  context: Context,
  work: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const sandbox = sandboxOf(choice, context);
  const interruption = context.interruption();
  const close = (): void => void sandbox.close();
  interruption.addEventListener("abort", close);
  try {
    return await work(sandbox);
  } finally {
    interruption.removeEventListener("abort", close);
    await sandbox.close();
  }
}

function sandboxOf({ sandbox, buildNetwork, buildArg }: SandboxChoice, context: Context): Sandbox {
  if (sandbox === "docker") {
    return dockerSandbox({ env: context.env, buildNetwork, buildArgs: buildArg });
  }
  context.note("Warning: the local sandbox isolates nothing. Submissions can do all that you can.");
  return localSandbox();
}
