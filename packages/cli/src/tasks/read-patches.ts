import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "@tallyproof/core";
import type { PatchTask } from "@tallyproof/patch-tasks";
import { fileError } from "@tallyproof/sandbox/internal";
import { readInput } from "../files/read-input.js";

const EXTENSION = /\.(diff|patch)$/;

/** Reads a folder of `ID.diff` or `ID.patch` files, or one such file. A lone task takes any name. */
export async function readPatches(
  path: string,
  tasks: readonly PatchTask[],
): Promise<Map<string, Uint8Array>> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return new Map([[taskFor(path, tasks), await readInput(path)]]);

  const names = await readdir(path).catch((cause: unknown) => {
    throw fileError("read", path, cause);
  });
  const patches = new Map<string, Uint8Array>();
  for (const name of names.filter((candidate) => EXTENSION.test(candidate))) {
    const id = name.replace(EXTENSION, "");
    if (patches.has(id)) {
      throw new InputError("DUPLICATE_ID", `${path} has ${id}.diff and ${id}.patch. Keep one.`);
    }
    patches.set(id, await readInput(join(path, name)));
  }
  if (patches.size > 0) return patches;
  throw new InputError("EMPTY_INPUT", `${path} holds no patch. Name each ID.diff or ID.patch.`);
}

function taskFor(file: string, tasks: readonly PatchTask[]): string {
  const name = basename(file).replace(EXTENSION, "");
  const task = tasks.length === 1 ? tasks[0] : tasks.find(({ id }) => id === name);
  if (task) return task.id;
  const mend = "Name it after its task, or add --task ID";
  throw new InputError("UNKNOWN_TASK", `There is no telling which task ${file} is for. ${mend}.`);
}
