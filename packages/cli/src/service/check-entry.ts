import { InputError, type SourceFile } from "@tallyproof/core";
import type { Policy } from "@tallyproof/ledger";
import { illegibility } from "@tallyproof/ledger/internal";
import { createDetector, kitFormat } from "@tallyproof/similarity";
import { harnessChallenge, openLedgerFolder, patchChallenge } from "@tallyproof/validator";
import { loadPlugins } from "@tallyproof/validator/plugins";
import type { Context } from "../command.js";
import { type SandboxChoice, withSandbox } from "../sandbox-option.js";
import { paragraphs } from "../terminal/text.js";
import { logView } from "../views/run.js";

/** The flags of `submit` that say how it is checked. */
export interface CheckFlags extends SandboxChoice {
  readonly url: string;
  readonly build: boolean;
  readonly plugin?: readonly string[];
}

/** Fingerprints and builds a submission as the keeper will, so that a failure costs no upload. */
export async function checkEntry(
  files: readonly SourceFile[],
  policy: Policy,
  flags: CheckFlags,
  context: Context,
): Promise<void> {
  const { algorithmVersion, kit: kitHash } = policy.originality;
  const stored = kitHash && (await (await openLedgerFolder(flags.url)).readObject(kitHash));
  const kit = stored ? kitFormat.parse(stored, "The subnet's starter kit") : undefined;
  const { legibility } = createDetector({ algorithmVersion, kit }).fingerprint(files);
  const hold = illegibility({ legibility }, policy.holds);
  if (hold) {
    const why =
      hold === "opaque" ? "too much of it cannot be read" : "it has little code of its own";
    context.note(
      `Warning: it will be held for the owner's ruling before it is paid, since ${why}.`,
    );
  }
  if (!flags.build) return;

  const { challenges } = await loadPlugins(flags.plugin ?? []);
  const { id } = policy.challenge;
  const challenge = [harnessChallenge(), patchChallenge({ tasks: [] }), ...challenges].find(
    (each) => each.id === id,
  );
  if (!challenge) {
    context.note(`Warning: it was not built, since ${id} is not at hand. Pass its --plugin.`);
    return;
  }
  await withSandbox(flags, context, async (sandbox) => {
    const signal = context.interruption();
    const built = await (challenge.build?.(files, sandbox, signal) ??
      sandbox.build(files, { signal }));
    if (built.ok) return built.image.remove();
    throw new InputError(
      "BUILD_FAILED",
      paragraphs(built.fault.message, logView(built.log), "Nothing was uploaded."),
    );
  });
}
