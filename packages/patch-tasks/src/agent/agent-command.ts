import { InputError, type SourceFile } from "@tallyproof/core";
import { submissionManifestFormat } from "@tallyproof/sandbox";
import { checkSourceFiles } from "@tallyproof/sandbox/adapter";
import { MANIFEST } from "@tallyproof/sandbox/internal";

/** How an agent is started: Ridges' `agent_main` in a Python file, or a command of its own. */
export type AgentEntry =
  | { readonly kind: "python"; readonly file: string }
  | { readonly kind: "command"; readonly command: string | readonly string[] };

/** Whatever the agent prints goes to stderr, so that stdout holds only what it returns. */
const CALL_AGENT_MAIN = `
import sys
sys.dont_write_bytecode = True
sys.path[0] = sys.argv[1].rpartition("/")[0]
import importlib.util, json, os
patch_out = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
request = json.loads(sys.stdin.buffer.read().decode("utf-8"))
spec = importlib.util.spec_from_file_location("agent", sys.argv.pop())
agent = sys.modules["agent"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(agent)
patch = agent.agent_main(request)
if not isinstance(patch, str):
    sys.exit("agent_main must return a diff as a str, not " + type(patch).__name__)
patch_out.write(patch.encode("utf-8", "surrogateescape"))
patch_out.close()
sys.stdout.flush()
sys.stderr.flush()
os._exit(0)`;

/**
 * Finds how to start an agent: by the command in its `tallyproof.json`, or else by `agent_main` in
 * its `agent.py` or its only file.
 *
 * @throws {@link InputError} `NO_AGENT`, or as a bad `tallyproof.json` or path does.
 */
export function agentEntry(files: readonly SourceFile[]): AgentEntry {
  checkSourceFiles(files, "The agent");
  const manifest = files.find(({ path }) => path === MANIFEST);
  if (manifest) {
    const { command } = submissionManifestFormat.parse(manifest.bytes, MANIFEST);
    return { kind: "command", command };
  }
  const main = files.length === 1 ? files[0] : files.find(({ path }) => path === "agent.py");
  if (main?.path.endsWith(".py")) return { kind: "python", file: main.path };
  const mend = `Add agent.py with agent_main, or a ${MANIFEST} such as {"command": "node agent.mjs"}`;
  throw new InputError("NO_AGENT", `There is no way to start the agent. ${mend}.`);
}

/** The command runs in the work tree, so each word that names a file of the agent gets its path. */
export function agentCommand(
  entry: AgentEntry,
  files: readonly SourceFile[],
  folder: string,
): string[] {
  if (entry.kind === "python") return ["python3", "-c", CALL_AGENT_MAIN, `${folder}/${entry.file}`];
  const paths = new Set(files.map(({ path }) => path));
  const under = (root: string) => (word: string) =>
    paths.has(word.replace(/^\.\//, "")) ? `${root}/${word}` : word;
  return typeof entry.command === "string"
    ? ["sh", "-c", entry.command.replace(/[^\s;&|<>]+/g, under('"$AGENT_DIR"'))]
    : entry.command.map(under(folder));
}
