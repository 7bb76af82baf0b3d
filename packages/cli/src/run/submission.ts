import type { Transcript } from "@tallyproof/core";
import { failedTranscript, type HarnessRunOptions, runSubmission } from "@tallyproof/runner";
import { readSubmission } from "@tallyproof/sandbox";
import type { Context } from "../command.js";
import { type SandboxChoice, withSandbox } from "../sandbox-option.js";
import { paragraphs } from "../terminal/text.js";
import { logView } from "../views/run.js";

/** Builds a folder or archive in the chosen sandbox, and takes it through the dataset. */
export async function runFromPath(
  path: string,
  choice: SandboxChoice,
  options: HarnessRunOptions,
  context: Context,
): Promise<Transcript> {
  const { files } = await readSubmission(path);
  return withSandbox(choice, context, async (sandbox) => {
    if (sandbox.isolated) context.note(`Building ${path}`);
    const built = await sandbox.build(files, { origin: path, signal: options.signal });
    if (built.ok) return runSubmission({ ...options, sandbox, image: built.image });

    const wasOffline = sandbox.isolated && !choice.buildNetwork;
    const hint = wasOffline && "The build had no network. If it needs one, add --build-network.";
    context.note(paragraphs(built.fault.message, logView(built.log), hint));
    return failedTranscript(options.dataset, built.fault);
  });
}
