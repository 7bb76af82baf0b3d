import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { Command } from "@commander-js/extra-typings";
import { InfrastructureError, InputError, parseJson } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import {
  type PackDraft,
  packFormat,
  packGuide,
  type PackMessage,
  publicPack,
  writePack,
} from "@tallyproof/dataset-generator";
import { below, isSuccess, parseBaseUrl, printable, send } from "@tallyproof/gateway/http";
import { checkPack, type PackCheck } from "@tallyproof/study";
import * as z from "zod";
import type { CliCommand, Context } from "../command.js";
import { readFormat, readInput } from "../files/read-input.js";
import { writeOutput, writeSecret } from "../files/write-output.js";
import { type GatewayChoice, keyOf } from "../gateway-option.js";
import { countOption } from "../number-option.js";
import { repeatable } from "../repeatable.js";
import { packCheckView } from "../views/pack.js";

const REPLY_TIMEOUT_MS = 30 * 60_000;
const MAX_REPLY_BYTES = 4 << 20;

function modelAt(
  flags: GatewayChoice & { upstream: string },
  context: Context,
): (messages: readonly PackMessage[]) => Promise<string> {
  const url = below(
    parseBaseUrl(flags.upstream, "--upstream", "http://localhost:8000/v1"),
    "chat/completions",
  );
  const key = keyOf(flags, context);
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  const schema = z.object({
    choices: z.array(z.object({ message: z.object({ content: z.string().nullish() }) })),
  });
  const failure = (problem: string): InfrastructureError =>
    new InfrastructureError(
      "PACK_NOT_WRITTEN",
      `${printable(url)} ${problem}. Run the command again to resume.`,
    );

  return async (messages) => {
    const body = JSON.stringify({ model: flags.model, messages });
    const outcome = await send({
      url,
      body,
      headers,
      timeoutMs: REPLY_TIMEOUT_MS,
      maxBytes: MAX_REPLY_BYTES,
    });
    if (outcome.kind !== "reply") throw failure(`gave no reply (${outcome.kind})`);
    if (!isSuccess(outcome.status))
      throw failure(`answered ${outcome.status}. Check --model and the key`);
    const reply = schema.safeParse(parseJson(outcome.body, `The reply of ${printable(url)}`));
    if (!reply.success) throw failure("sent no chat completion");
    return reply.data.choices[0]?.message.content ?? "";
  };
}

async function openDraft(path: string): Promise<PackDraft> {
  if (!existsSync(path)) await writeSecret(path, "{}\n");
  const draft = parseJson(await readInput(path), path);
  if (isRecord(draft)) return draft;
  throw new InputError("WRONG_FORMAT", `${path} is no draft of a pack. Move it away.`);
}

function finish(check: PackCheck, context: Context): void {
  context.finish({
    json: check,
    text: () => packCheckView(check),
    failed: check.problems.length > 0,
  });
}

const checking =
  (context: Context) =>
  (done: number, total: number): void => {
    context.progress("Checking seeds", done, total);
  };

const writeCommand: CliCommand = (context) =>
  new Command("write")
    .description("have a model write a new pack, and check it; run it again to resume")
    .requiredOption("--out <file>", "a new file for the pack; FILE.draft holds the parts meanwhile")
    .requiredOption("--name <name>", "the pack's name, such as season-3")
    .requiredOption("--upstream <url>", "an OpenAI-compatible API, which will see the pack")
    .requiredOption("--model <name>", "its name for the model")
    .option(
      "--upstream-key-env <name>",
      "the variable with its key (default: TALLYPROOF_UPSTREAM_KEY)",
    )
    .option("--brief <text>", "words of your own on setting, voice or subjects")
    .option(
      "--subjects <n>",
      "how many subjects, from 4 to 40 (default: 6)",
      countOption("--subjects"),
    )
    .option("--attempts <n>", "tries at each part (default: 4)", countOption("--attempts"))
    .action(async ({ out, name, brief, subjects, attempts, ...flags }) => {
      if (existsSync(out)) throw new InputError("BAD_PATH", `${out} exists. Name a new file.`);
      const ask = modelAt(flags, context);
      const draftFile = `${out}.draft`;
      const pack = await writePack({
        ...{ name, ask, brief, subjects, attempts },
        draft: await openDraft(draftFile),
        async onPart(draft, done, total) {
          await writeOutput(draftFile, JSON.stringify(draft, null, 2));
          context.progress("Parts", done, total);
        },
      });
      await writeSecret(out, `${JSON.stringify(pack, null, 2)}\n`);
      await rm(draftFile);
      context.note(`Wrote ${out}. Keep it secret while it is in use.`);
      finish(checkPack(pack, { onProgress: checking(context) }), context);
    });

const checkCommand: CliCommand = (context) =>
  new Command("check")
    .description("prove what can be proved of a pack; exit 1 if it has a problem")
    .argument("[pack]", "its file (default: the public pack)")
    .option("--against <pack>", "an earlier pack to compare it with; repeatable", repeatable)
    .option("--seeds <count>", "how many full runs to try (default: 10)", countOption("--seeds"))
    .action(async (path, { against = [], seeds }) => {
      const pack = path === undefined ? publicPack() : await readFormat(packFormat, path);
      const earlier = await Promise.all(against.map((file) => readFormat(packFormat, file)));
      finish(checkPack(pack, { earlier, seeds, onProgress: checking(context) }), context);
    });

const guideCommand: CliCommand = (context) =>
  new Command("guide").description("print how to write a pack").action(() => {
    context.finish({ json: { guide: packGuide() }, text: packGuide });
  });

export const packCommand: CliCommand = (context) =>
  new Command("pack")
    .description("write and check wording packs for generator version 3")
    .addCommand(writeCommand(context))
    .addCommand(checkCommand(context))
    .addCommand(guideCommand(context));
