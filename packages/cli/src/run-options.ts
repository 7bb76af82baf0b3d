import { Option } from "@commander-js/extra-typings";
import { RUN_SIZES, type RunSize } from "@tallyproof/core";
import { countOption } from "./number-option.js";
import { repeatable } from "./repeatable.js";

// Flags that mean the same in every command. Add them with `command.addOption(sizeOption())`.

/** `--size`. It has no default of its own, so that a command can tell when it was left out. */
export function sizeOption(
  fallback = "full",
): Option<"--size <size>", undefined, undefined, undefined, false, RunSize> {
  return new Option("--size <size>", `the run size (default: ${fallback})`).choices(RUN_SIZES);
}

/** `--bench-version` */
export function benchVersionOption(
  fallback = "the latest",
): Option<"--bench-version <n>", undefined, undefined, number> {
  return new Option(
    "--bench-version <n>",
    `the generator version (default: ${fallback})`,
  ).argParser(countOption("--bench-version"));
}

/** `--ruleset` */
export function rulesetOption(more = ""): Option<"--ruleset <name>"> {
  return new Option(
    "--ruleset <name>",
    `the rules to score by: default, excuse-rejected-decoys or a plug-in's${more}`,
  );
}

/** `--plugin`, which may be given several times. */
export function pluginOption(): Option<"--plugin <file>", undefined, undefined, string[]> {
  return new Option(
    "--plugin <file>",
    "run this JavaScript module to add rulesets, case families or tools; repeatable",
  ).argParser(repeatable);
}
