import type { Workspace } from "@tallyproof/sandbox";
import type { PatchTask } from "../task/task.js";
import { GIT_ENVIRONMENT, mustSucceed } from "../task/workspace.js";

/**
 * Makes the tree the only commit of a new repository. Deleting the old one is the one sure way to
 * leave no later commit behind in a tag, a reflog, a pack or a submodule.
 */
const START_HISTORY = `
tracked=$(git -c core.quotePath=false --git-dir=.git ls-files -ci --exclude-standard 2> /dev/null || true)
find . -name .git -prune -exec rm -rf {} +
git init -q --template=
mkdir .git/info
exclude() { printf '%s\\n' "$@" node_modules __pycache__ .pytest_cache .gradle > .git/info/exclude; }
exclude
echo '* -text' > .git/info/attributes
git config user.name tallyproof
git config user.email ''
git config gc.auto 0
git add -A
if [ -n "$tracked" ]; then echo "$tracked" | git update-index --add --remove --stdin; fi
git commit -q --allow-empty -m 'The task'
exclude "$@"`;

/** Leaves the work tree with no history beyond its present state. */
export async function startHistory(
  workspace: Workspace,
  task: PatchTask,
  signal?: AbortSignal,
): Promise<void> {
  const options = { env: GIT_ENVIRONMENT, timeoutMs: task.settings.buildTimeoutMs, signal };
  const command = ["bash", "-ec", START_HISTORY, "bash", ...(task.settings.ignored ?? [])];
  const result = await workspace.exec(command, options);
  mustSucceed(result, `Setting up the work tree of task ${task.id}, which needs bash and git,`);
}
