import { InputError } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import type { RulesAtHand } from "@tallyproof/ledger";
import {
  type Background,
  backgroundFormat,
  buildBackground,
  buildKit,
  NEWEST_ALGORITHM_VERSION,
} from "@tallyproof/similarity";
import {
  type Challenge,
  draftPolicy,
  type FrozenModel,
  type PolicyDraft,
} from "@tallyproof/validator";
import { isFolder, listFolder } from "../files/list-folder.js";
import { readFormat } from "../files/read-input.js";
import { readSources } from "../files/read-sources.js";
import { withSource } from "../with-source.js";
import { readAssets } from "./assets.js";
import type { Project } from "./project.js";

/** A stored background, or a folder in which each entry is one independent piece of work. */
async function readBackground(path: string, algorithmVersion: number): Promise<Background> {
  if (!(await isFolder(path))) return readFormat(backgroundFormat, path);
  const samples = await readSources(await listFolder(path));
  return buildBackground(
    samples.map((files) => ({ files })),
    { algorithmVersion },
  );
}

/** The policy that a config describes. */
export async function policyOf(
  project: Project,
  { challenges, pluginHashes }: RulesAtHand<Challenge>,
): Promise<PolicyDraft> {
  const { config, path, file } = project;
  if (!config.policy) {
    throw new InputError("NO_POLICY", `${file} has no "policy". tallyproof init writes one.`);
  }
  const { starterKit, libraries, background, ...settings } = config.policy;
  const challenge = challenges.find(({ id }) => id === settings.challenge);
  if (!challenge) {
    const mend = 'Use harness@1, patch@2 or patch@1 with "tasks", or one from a file in "plugins"';
    const problem = `${file} names the challenge ${settings.challenge}, which is not at hand`;
    throw new InputError("UNKNOWN_CHALLENGE", `${problem}. ${mend}.`);
  }
  const wanted = checkNumber(
    `${file}: policy.originality.algorithmVersion`,
    (settings.originality?.algorithmVersion ??
      (settings.roundRules === 1 ? 1 : NEWEST_ALGORITHM_VERSION)) as number,
    { min: 1, max: NEWEST_ALGORITHM_VERSION, integer: true },
  );
  const rarity =
    background === undefined ? undefined : await readBackground(path(background), wanted);
  const kitSources = {
    // A stored background keeps its algorithm, and the policy follows it.
    algorithmVersion: rarity?.algorithmVersion ?? wanted,
    revisions: await readSources(starterKit.map(path)),
    libraries: await readSources(libraries.map(path)),
  };
  return draftPolicy({
    ...settings,
    challenge,
    pluginHashes,
    assets: await readAssets(project),
    model: settings.model as FrozenModel | undefined,
    kit: starterKit.length + libraries.length > 0 ? buildKit(kitSources) : undefined,
    background: rarity,
  }).catch((cause: unknown) => {
    throw withSource(file, cause);
  });
}
