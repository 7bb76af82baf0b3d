import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import {
  builtInRulesets,
  extendRuleset,
  findRuleset,
  type Ruleset,
  type RulesetChanges,
} from "@tallyproof/composite";
import { InputError, sha256, validate } from "@tallyproof/core";
import { isRecord, messageOf } from "@tallyproof/core/internal";
import {
  type CustomTool,
  type Family,
  packFormat,
  type WordingPack,
} from "@tallyproof/dataset-generator";
import { harnessRules, patchRules, patchRulesV2, type RulesAtHand } from "@tallyproof/ledger";
import { fileError } from "@tallyproof/sandbox/internal";
import type { Challenge } from "../challenges/challenge.js";
import { forkSchema, pluginSchema, rulesetSchema } from "./schema.js";

/** Changes to the ruleset that `extends` names. This form needs no import. */
export type RulesetFork = RulesetChanges & { readonly extends: string };

/** A plug-in file's default export. */
export interface Plugin {
  readonly rulesets?: readonly (Ruleset | RulesetFork)[];
  readonly families?: readonly Family[];
  readonly tools?: readonly CustomTool[];
  readonly packs?: readonly WordingPack[];
  readonly challenges?: readonly Challenge[];
}

/** All that the user's plug-in files add. */
export interface Plugins {
  /** The SHA-256 of each file's bytes. The files that it imports are not covered. */
  readonly hashes: readonly string[];
  readonly rulesets: readonly Ruleset[];
  /** The generator checks these and the tools, and names any that is wrong. */
  readonly families: readonly Family[];
  readonly tools: readonly CustomTool[];
  readonly packs: readonly WordingPack[];
  readonly challenges: readonly Challenge[];
}

async function hashOf(path: string): Promise<string> {
  try {
    return sha256(await readFile(path));
  } catch (cause) {
    throw fileError("read", path, cause);
  }
}

async function defaultExportOf(path: string, hash: string): Promise<unknown> {
  let module: { default?: unknown };
  try {
    // With the hash in the URL, a file that changed is never served from the module cache.
    module = (await import(`${pathToFileURL(path).href}?${hash}`)) as { default?: unknown };
  } catch (cause) {
    const message = `The plug-in ${path} failed to load: ${messageOf(cause)}`;
    throw new InputError("PLUGIN_FAILED", message, { cause });
  }
  if (isRecord(module.default)) return module.default;
  throw new InputError(
    "INVALID_PLUGIN",
    `${path} has no object as its default export. Write: export default { rulesets: [...] }.`,
  );
}

function readRuleset(entry: unknown, earlier: readonly Ruleset[], source: string): Ruleset {
  const base = isRecord(entry) ? entry.extends : undefined;
  validate(base === undefined ? rulesetSchema() : forkSchema(), entry, source);
  const ruleset =
    typeof base === "string"
      ? extendRuleset(findRuleset(base, earlier), entry as RulesetChanges)
      : (entry as Ruleset);

  const name = (id: string): string => id.slice(0, id.lastIndexOf("@"));
  // Not even another version of a built-in name: `--ruleset default` must always mean ours.
  const taken =
    builtInRulesets.some(({ id }) => name(id) === name(ruleset.id)) ||
    earlier.some(({ id }) => id === ruleset.id);
  if (!taken) return ruleset;
  throw new InputError("INVALID_PLUGIN", `${source}: the id ${ruleset.id} is taken. Give another.`);
}

/**
 * Runs the plug-in files that the user named, with the user's own rights. Pass no other
 * path: one in a report or a ledger is never a reason to load code.
 *
 * @throws {@link InputError} `BAD_PATH`, `PLUGIN_FAILED`, `INVALID_PLUGIN` or `INVALID_FIELD`.
 */
export async function loadPlugins(paths: readonly string[] = []): Promise<Plugins> {
  const hashes: string[] = [];
  const rulesets: Ruleset[] = [];
  const families: Family[] = [];
  const tools: CustomTool[] = [];
  const packs: WordingPack[] = [];
  const challenges: Challenge[] = [];
  for (const path of paths) {
    const hash = await hashOf(path);
    if (hashes.includes(hash)) continue;
    hashes.push(hash);
    const plugin = (await defaultExportOf(path, hash)) as Plugin;
    validate(pluginSchema(), plugin, path);
    for (const [index, entry] of (plugin.rulesets ?? []).entries()) {
      rulesets.push(readRuleset(entry, rulesets, `${path}, rulesets[${index}]`));
    }
    families.push(...(plugin.families ?? []));
    tools.push(...(plugin.tools ?? []));
    packs.push(
      ...(plugin.packs ?? []).map((pack, index) =>
        packFormat.validate(pack, `${path}, packs[${index}]`),
      ),
    );
    challenges.push(...(plugin.challenges ?? []));
  }
  return { hashes, rulesets, families, tools, packs, challenges };
}

/** All that can grade a ledger: the built-in challenges, and whatever the plug-ins add. */
export function rulesAtHand(plugins: Plugins): RulesAtHand {
  const native = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");
  const challenges = [
    harnessRules({ ...plugins, sha256: native }),
    patchRules,
    patchRulesV2,
    ...plugins.challenges,
  ];
  return { challenges, pluginHashes: plugins.hashes };
}
