import type { CheatResult, FamilyStatistics, Spread, Study } from "@tallyproof/study";
import { facts, table } from "../terminal/table.js";
import { paragraphs, plural } from "../terminal/text.js";
import { exchangeView } from "./exchange.js";
import { FIGURES, rough } from "./figures.js";

const MISREAD_SHOWN = 5;

function spreadView({ mean, standardDeviation }: Spread): string {
  return rough(mean) + (standardDeviation === null ? "" : ` ± ${rough(standardDeviation)}`);
}

function familiesView(families: readonly FamilyStatistics[]): string {
  return table(
    ["Type", "Family", "Cases", "Difficulty", "Discrimination"],
    families.map(({ type, family, cases, difficulty, discrimination }) => [
      type,
      family,
      cases,
      rough(difficulty),
      rough(discrimination),
    ]),
  );
}

function noiseView(noise: Study["noise"]): string {
  const rows = noise.map((each) => [
    each.name,
    each.seeds,
    ...FIGURES.map(([name]) => spreadView(each[name])),
    rough(each.reportedError),
  ]);
  const header = ["Harness", "Seeds", ...FIGURES.map(([, label]) => label), "Reported error"];
  return `Noise: mean ± standard deviation from seed to seed\n${table(header, rows)}`;
}

/** The family statistics and the noise of some harnesses, real or simulated. */
export function harnessesView({ families, noise }: Pick<Study, "families" | "noise">): string {
  return paragraphs(familiesView(families), noiseView(noise));
}

function cheatRow(cheat: CheatResult): string[] {
  const { name, half, mean, max, ceiling, overCeiling, description } = cheat;
  const limit = ceiling === null ? "-" : ceiling.toFixed(2);
  return [name, half, rough(mean), rough(max), limit, overCeiling ? "OVER" : "", description];
}

function misreadView({ perfect, ruleset }: Study): string {
  return perfect.misread
    .slice(0, MISREAD_SHOWN)
    .map((each) => {
      const heading = `Right answer marked down: ${each.family}, seed ${each.seed}`;
      return exchangeView(heading, each, [[ruleset.id, each]]);
    })
    .join("\n\n");
}

function summaryView({ seeds, size, generatorVersion, ruleset, perfect, cheats }: Study): string {
  const over = cheats.filter(({ overCeiling }) => overCeiling).map(({ name }) => name);
  const lowest = `lowest composite ${rough(perfect.composite.min)}`;
  const overView =
    over.length > 0 ? `over their ceiling: ${over.join(", ")}` : "none over its ceiling";
  return facts([
    ["Datasets", `${plural(seeds.length, "seed")}, ${size}, generator version ${generatorVersion}`],
    ["Ruleset", ruleset.id],
    ["Perfect responder", `${lowest}, ${plural(perfect.misread.length, "case")} marked down`],
    ["Cheats", overView + (size === "full" ? "" : " (the ceilings are meant for full runs)")],
  ]);
}

/** A study of simulated responders. What needs attention comes last. */
export function studyView(study: Study): string {
  const header = ["Cheat", "Half", "Mean", "Best seed", "Ceiling", "", "What it does"];
  return paragraphs(
    harnessesView(study),
    table(header, study.cheats.map(cheatRow)),
    misreadView(study),
    summaryView(study),
  );
}
