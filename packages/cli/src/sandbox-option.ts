import { type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { InputError, validate } from "@tallyproof/core";
import { localSandbox, type Sandbox } from "@tallyproof/sandbox";
import { dockerBuilder, dockerSandbox } from "@tallyproof/sandbox-docker";
import { kubernetesSandbox } from "@tallyproof/sandbox-kubernetes";
import { type ClusterConfig, clusterConfigSchema, registryLogin } from "./cluster-config.js";
import type { Context } from "./command.js";
import { readCommentedJson } from "./project/config.js";
import { refuseFlags } from "./refuse-flags.js";

/** What {@link addSandboxOptions} adds to a command's options. */
export interface SandboxChoice {
  readonly sandbox: "docker" | "kubernetes" | "local";
  /** A file of a {@link ClusterConfig}, which comes before `kubernetes`. */
  readonly cluster?: string;
  readonly kubernetes?: ClusterConfig;
  readonly buildNetwork?: boolean;
  readonly buildArg?: Readonly<Record<string, string>>;
}

/** Adds `--sandbox`, `--cluster`, `--build-network` and `--build-arg`. */
export function addSandboxOptions<Args extends unknown[], Options extends Record<string, unknown>>(
  command: Command<Args, Options>,
): Command<Args, Options & Readonly<SandboxChoice>> {
  command.addOption(
    new Option("--sandbox <kind>", "where submissions run; local isolates nothing")
      .choices(["docker", "kubernetes", "local"])
      .default("docker"),
  );
  command.option("--cluster <file>", "the settings of --sandbox kubernetes");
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
  const sandbox = await sandboxOf(choice, context);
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

async function sandboxOf(choice: SandboxChoice, context: Context): Promise<Sandbox> {
  const { sandbox, cluster: file, buildNetwork, buildArg } = choice;
  const engine = { env: context.env, buildNetwork, buildArgs: buildArg };
  if (sandbox === "kubernetes") {
    const settings =
      file === undefined
        ? choice.kubernetes
        : validate(clusterConfigSchema(), await readCommentedJson(file), file);
    if (!settings) {
      const message = `The Kubernetes sandbox needs a registry. Pass --cluster with a file like {"repository": "registry.example.com/submissions"}, or put that in the config as "kubernetes".`;
      throw new InputError("MISSING_CLUSTER", message);
    }
    const login = registryLogin(context.env.TALLYPROOF_REGISTRY_LOGIN);
    const relayImage = settings.relayImage ?? context.env.TALLYPROOF_RELAY_IMAGE;
    const builder = dockerBuilder({
      ...engine,
      repository: settings.repository,
      login,
      relayImage,
    });
    return kubernetesSandbox({ ...settings, relayImage, builder });
  }
  refuseFlags(choice, ["cluster"], "--sandbox kubernetes");
  if (sandbox === "docker") return dockerSandbox(engine);
  context.note("Warning: the local sandbox isolates nothing. Submissions can do all that you can.");
  return localSandbox();
}
