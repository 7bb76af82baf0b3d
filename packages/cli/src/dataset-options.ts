import type { Command } from "@commander-js/extra-typings";
import { type CaseSelection, InputError } from "@tallyproof/core";
import { numberOption } from "./number-option.js";

/** What {@link addDatasetOptions} adds to a command's options. */
export interface DatasetChoice {
  readonly pack?: string | undefined;
  readonly only?: CaseSelection["families"];
  readonly quota?: CaseSelection["quotas"];
  readonly onlyTools?: CaseSelection["tools"];
}

/** The names of the options that make a selection. */
export const SELECTION_FLAGS = ["only", "quota", "onlyTools"] as const;

function parseNames(text: string, earlier: CaseSelection["families"]): CaseSelection["families"] {
  const names = [...[earlier ?? []].flat(), ...text.split(",").map((name) => name.trim())].filter(
    Boolean,
  );
  return names.join() === "own" ? "own" : names;
}

function parseQuota(text: string, earlier: CaseSelection["quotas"]): CaseSelection["quotas"] {
  const [, name, count] = /^([^=]+)=([^=]+)$/.exec(text) ?? [];
  if (name === undefined || count === undefined) {
    throw new InputError("USAGE", "--quota takes a family and a number, such as multi-hop=8.");
  }
  return { ...earlier, [name.trim()]: numberOption("--quota", { min: 0, integer: true })(count) };
}

/** Adds the flags that choose the wording, the families and the tools of generator version 3. */
export function addDatasetOptions<Args extends unknown[], Options extends Record<string, unknown>>(
  command: Command<Args, Options>,
): Command<Args, Options & DatasetChoice> {
  command.option("--pack <file>", "the wording pack (default: the public one)");
  command.option(
    "--only <families>",
    'only these families, with commas, or "own" for the plug-ins\'',
    parseNames,
  );
  command.option("--quota <family=n>", "this many scenes of a family; repeatable", parseQuota);
  command.option(
    "--only-tools <tools>",
    'only these tools, with commas, or "own" for the plug-ins\'',
    parseNames,
  );
  return command;
}

/** The selection that the flags make, if any. */
export function selectionOf({ only, quota, onlyTools }: DatasetChoice): CaseSelection | undefined {
  return (only ?? quota ?? onlyTools)
    ? { families: only, quotas: quota, tools: onlyTools }
    : undefined;
}
