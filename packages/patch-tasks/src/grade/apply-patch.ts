import { type Fault, InfrastructureError, InputError } from "@tallyproof/core";
import type { CommandResult, Workspace } from "@tallyproof/sandbox";
import { checkSourcePath } from "@tallyproof/sandbox/adapter";
import { BROKEN_ENVIRONMENT, lastLines, logTail } from "../task/workspace.js";
import {
  absolutePathIn,
  isGitFolder,
  linkStaysInside,
  type PatchReading,
  readingsOf,
} from "./patch-text.js";

/** A change of the patch's that was undone. */
export interface UndoneChange {
  readonly path: string;
  /** `restored` to what the task has there, or `removed` because it has nothing. */
  readonly action: "restored" | "removed";
}

/** What was undone, or why the patch was refused. */
export type Application = { readonly undone: readonly UndoneChange[] } | { readonly fault: Fault };

/** Where the patch and the protected files are kept, outside the work tree. */
export const PATCH_FOLDER = "/patch";

const MAX_PATHS = 5000;
const NOT_FOUND = 127;

// With no repository, no setting or attribute of the image's can change how a patch is read.
const env = {
  GIT_DIR: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: "/dev/null",
  LC_ALL: "C",
};

/** Lists the paths of the patch on stdin, and checks it. Only its reverse lists a rename's source. */
const INSPECT = `
patch=$1/patch; shift
cat > "$patch"
git apply --numstat -z "$patch"
git apply --numstat -z --reverse "$patch"
git apply --check --whitespace=nowarn "$@" "$patch"`;

/** Applies the patch and undoes its protected part. Prints three fields for each finding. */
const APPLY = `
folder=$1; shift
# The image's PATH may lead into the tree, where the patch could put programs of these names.
hash rm cp mkdir dirname readlink || exit ${NOT_FOUND}
touched=(); protected=()
while IFS= read -r line; do
  touched+=("\${line:1}")
  if [ "\${line:0:1}" = + ]; then protected+=("\${line:1}"); fi
done
clear_way() {
  local rest=$1 at=.
  while [[ $rest == */* ]]; do
    at=$at/\${rest%%/*}; rest=\${rest#*/}
    if [ -L "$at" ] || [ -f "$at" ]; then rm -f "$at"; fi
  done
}
for i in "\${!protected[@]}"; do
  path=./\${protected[i]}
  if [ -L "$path" ] || [ -f "$path" ]; then cp -Pp "$path" "$folder/$i"; fi
done
git apply --whitespace=nowarn "$@" "$folder/patch"
for path in "\${touched[@]}"; do
  if [ -L "./$path" ]; then printf 'link\\0%s\\0%s\\0' "$path" "$(readlink "./$path")"; fi
done
for path in "\${protected[@]}"; do clear_way "$path"; rm -rf "./$path"; done
for i in "\${!protected[@]}"; do
  path=\${protected[i]}; action=removed
  if [ -L "$folder/$i" ] || [ -f "$folder/$i" ]; then
    mkdir -p "$(dirname "./$path")"; cp -Pp "$folder/$i" "./$path"; action=restored
  fi
  printf '%s\\0%s\\0\\0' "$action" "$path"
done`;

/**
 * Applies a patch to the work tree, forward and whole, and then undoes its changes to protected
 * paths. Nothing else in the tree is reset. After a fault the workspace must be discarded.
 */
export async function applyPatch(
  workspace: Workspace,
  text: string,
  isProtected: (path: string) => boolean,
  signal?: AbortSignal,
): Promise<Application> {
  const absolute = absolutePathIn(text);
  if (absolute !== undefined) return unsafe(`names the absolute path ${JSON.stringify(absolute)}`);
  const run = (script: string, { flags }: PatchReading, stdin: string | Uint8Array) => {
    const command = ["bash", "-ec", script, "bash", workspace.path(PATCH_FOLDER), ...flags];
    return workspace.exec(command, { stdin, env, signal });
  };

  let firstFailure: CommandResult | undefined;
  for (const reading of readingsOf(text)) {
    const inspection = await run(INSPECT, reading, reading.bytes);
    const paths = [...new Set(fieldsOf(inspection).map((row) => row.replace(/^\S+\t\S+\t/, "")))];
    if (inspection.exitCode !== 0 || inspection.fault) {
      firstFailure ??= inspection;
      continue;
    }
    const refusal = refusalOfPaths(paths);
    if (refusal) return refusal;
    const list = paths.map((path) => `${isProtected(path) ? "+" : "-"}${path}\n`).join("");
    const result = await run(APPLY, reading, list);
    return result.exitCode === 0 && !result.fault ? findingsOf(result) : refusalOf(result);
  }
  return refusalOf(firstFailure);
}

function fieldsOf({ stdout }: CommandResult): string[] {
  return Buffer.from(stdout).toString().split("\0").slice(0, -1);
}

function refusalOfPaths(paths: readonly string[]): Application | undefined {
  if (paths.length > MAX_PATHS) {
    return refused("patch-too-large", `The patch changes more than ${MAX_PATHS} files.`);
  }
  const path = paths.find((candidate) => !isPlainPath(candidate));
  return path === undefined ? undefined : unsafe(`names the path ${JSON.stringify(path)}`);
}

function isPlainPath(path: string): boolean {
  try {
    checkSourcePath(path);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
  // A name that is not UTF-8 could not be handed back to the shell to be restored.
  return !path.includes("\uFFFD") && !path.split("/").some(isGitFolder);
}

function findingsOf(result: CommandResult): Application {
  const fields = fieldsOf(result);
  const undone: UndoneChange[] = [];
  for (let index = 0; index < fields.length; index += 3) {
    const [kind, path = "", target = ""] = fields.slice(index, index + 3);
    if (kind === "restored" || kind === "removed") undone.push({ path, action: kind });
    else if (!linkStaysInside(path, target)) {
      return unsafe(`links ${JSON.stringify(path)} to ${JSON.stringify(target)}`);
    }
  }
  return { undone };
}

function refusalOf(result: CommandResult | undefined): Application {
  const said = lastLines(result ? logTail(result.stderr) : "");
  if (result?.exitCode === NOT_FOUND) {
    const message = `A task's environment needs bash and git to apply a patch. ${said}`;
    throw new InfrastructureError(BROKEN_ENVIRONMENT, message);
  }
  if (/^error: invalid path |beyond a symbolic link$/m.test(said)) {
    return unsafe(`names a path that git refuses (${said})`);
  }
  return refused("bad-patch", `The patch does not apply. ${result?.fault?.message ?? said}`);
}

function unsafe(problem: string): Application {
  const rule = "It must stay inside the work tree, and out of .git.";
  return refused("unsafe-patch", `The patch ${problem}. ${rule}`);
}

function refused(code: string, message: string): Application {
  return { fault: { owner: "submission", code, message } };
}
