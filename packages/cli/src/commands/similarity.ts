import { Command } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import {
  backgroundFormat,
  createDetector,
  DEFAULT_ORIGINALITY_RULES,
  NEWEST_ALGORITHM_VERSION,
} from "@tallyproof/similarity";
import type { CliCommand } from "../command.js";
import { readFormat } from "../files/read-input.js";
import { numberOption } from "../number-option.js";
import { repeatable } from "../repeatable.js";
import { checkPair, checkPool } from "../similarity/check.js";
import { readKit } from "../similarity/sources.js";
import { pairView, poolView } from "../views/similarity.js";

export const similarityCommand: CliCommand = (context) =>
  new Command("similarity")
    .description("check whether a submission would be taken for a copy; exit 1 if so")
    .argument("<a>", "a file, a folder or a .tar.gz")
    .argument("[b]", "another to compare it with")
    .option("--pool <dir>", "compare with each file, folder and .tar.gz in this folder instead")
    .option("--starter <path>", "a revision of the starter kit to subtract; repeatable", repeatable)
    .option("--library <path>", "a known library to subtract; repeatable", repeatable)
    .option("--kit <file>", "a stored kit, in place of --starter and --library")
    .option("--background <file>", "a stored rarity background (default: none)")
    .option(
      "--threshold <score>",
      "too similar is strictly above this",
      numberOption("--threshold", { min: 0, max: 1 }),
      DEFAULT_ORIGINALITY_RULES.threshold,
    )
    .option(
      "--algorithm <version>",
      "the similarity algorithm (default: that of --kit or --background, or the newest)",
      numberOption("--algorithm", { min: 1, max: NEWEST_ALGORITHM_VERSION, integer: true }),
    )
    .action(async (a, b, flags) => {
      const other = b ?? flags.pool;
      if (other === undefined || (b !== undefined && flags.pool !== undefined)) {
        throw new InputError("USAGE", "Pass either a second submission or --pool DIR.");
      }
      const background =
        flags.background === undefined
          ? undefined
          : await readFormat(backgroundFormat, flags.background);
      const unlessKitSays =
        flags.algorithm ?? background?.algorithmVersion ?? NEWEST_ALGORITHM_VERSION;
      const kit = await readKit(flags, unlessKitSays);
      const algorithmVersion = flags.algorithm ?? kit?.algorithmVersion ?? unlessKitSays;
      const detector = createDetector({ algorithmVersion, kit, background });
      const check = { detector, threshold: flags.threshold };
      if (b === undefined) {
        const { result, closest } = await checkPool(a, other, check, context);
        const failed = result.verdict === "too-similar";
        context.finish({ json: result, text: () => poolView(result, closest), failed });
        return;
      }
      const pair = await checkPair(a, b, check);
      const failed = pair.result.verdict === "too-similar";
      context.finish({ json: pair.result, text: () => pairView(pair), failed });
    });
