import { InputError } from "@tallyproof/core";
import type { RulesAtHand } from "@tallyproof/ledger";
import {
  type Challenge,
  harnessChallenge,
  patchChallenge,
  type Upstream,
} from "@tallyproof/validator";
import { rulesAtHand } from "@tallyproof/validator/plugins";
import type { Context } from "../command.js";
import { openPlugins } from "../open-plugins.js";
import { chosenTasks } from "../tasks/pool-options.js";
import type { Project } from "./project.js";

/** All that can grade: the built-in challenges, and whatever these plug-in files add. */
export async function loadRules(pluginFiles: readonly string[] = []): Promise<RulesAtHand> {
  return rulesAtHand(await openPlugins(pluginFiles));
}

/** The plug-in files that the config and the command line name. */
export function pluginFilesOf({ config, path }: Project, named: readonly string[] = []): string[] {
  return [...config.plugins.map(path), ...named];
}

/** All that a project can run. The patch challenge is among them if the config has tasks. */
export async function loadChallenges(
  project: Project,
  named: readonly string[] | undefined,
  context: Context,
): Promise<RulesAtHand<Challenge> & { readonly upstream?: Upstream | undefined }> {
  const { config, path } = project;
  const plugins = await openPlugins(pluginFilesOf(project, named));
  const upstream = upstreamOf(project, context.env);
  const challenges = [harnessChallenge({ ...plugins, upstream }), ...plugins.challenges];
  // A config with no policy is a validator's, which may be handed its tasks as an asset.
  if (config.tasks !== undefined || !config.policy || config.policy.assets?.tasks) {
    const { tasks } =
      config.tasks === undefined
        ? { tasks: [] }
        : await chosenTasks(path(config.tasks), undefined, context);
    for (const version of [1, 2] as const) {
      challenges.push(patchChallenge({ tasks, upstream, version }));
    }
  }
  return { challenges, pluginHashes: plugins.hashes, upstream };
}

function upstreamOf({ config, file }: Project, env: Context["env"]): Upstream | undefined {
  if (!config.upstream) return undefined;
  const { keyVariable, ...urls } = config.upstream;
  const apiKey = env[keyVariable ?? "TALLYPROOF_UPSTREAM_KEY"]?.trim();
  if (apiKey || keyVariable === undefined) return { ...urls, apiKey };
  // Not quoted, in case the key itself was written there.
  const problem = `The variable that upstream.keyVariable names in ${file} is not set`;
  throw new InputError("NO_KEY", `${problem}. Export the key, and give the variable's name.`);
}
