import {
  rulesetFor,
  explainCases,
  type Report,
  type Ruleset,
  rulesetHash,
  scoreRun,
} from "@tallyproof/composite";
import {
  type Dataset,
  type HarnessResponse,
  hashJson,
  InputError,
  type RunSize,
  type Transcript,
} from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import {
  generateDataset,
  type GenerateOptions,
  DEFAULT_GENERATOR_VERSION,
} from "@tallyproof/dataset-generator";
import { familyStatistics, type FamilyStatistics } from "./families.js";
import type { CaseRuling } from "./flips.js";
import { type Noise, seedNoise, type Spread, spreadOf } from "./noise.js";
import { builtInCheats } from "./responders/built-in-cheats.js";
import type { Cheat } from "./responders/cheat.js";
import { honestResponder } from "./responders/honest.js";
import { perfectResponder } from "./responders/perfect.js";
import { type Responder, simulateRun } from "./responders/responder.js";

/** Options of {@link studyBenchmark}: the generator's, with several seeds, and these. */
export interface StudyOptions extends Omit<GenerateOptions, "seed"> {
  readonly seeds: readonly string[];
  /** Default: the rules that go with the generator version. */
  readonly ruleset?: Ruleset;
  /** Those whose runs give the noise and the family statistics. Default: five honest ones. */
  readonly responders?: readonly Responder[];
  /** Default {@link builtInCheats}. */
  readonly cheats?: readonly Cheat[];
  /** Called after each seed. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** A right answer that did not get full marks. */
export interface Misreading extends CaseRuling {
  readonly seed: string;
  readonly question: string;
  readonly response?: HarnessResponse | undefined;
}

/** How a cheat fared: the spread over the seeds of the mean that it attacks. */
export interface CheatResult extends Spread, Omit<Cheat, "start" | "ceiling"> {
  readonly ceiling: number | null;
  /** The mean is above the ceiling. */
  readonly overCeiling: boolean;
}

/** What simulated responders reveal about a generator and a ruleset. */
export interface Study {
  readonly seeds: readonly string[];
  readonly size: RunSize;
  readonly generatorVersion: number;
  readonly ruleset: Report["ruleset"];
  readonly noise: readonly (Noise & { readonly name: string })[];
  readonly families: readonly FamilyStatistics[];
  /** A sound benchmark gives it 1 on every seed. A gate can lower it with no case misread. */
  readonly perfect: { readonly composite: Spread; readonly misread: readonly Misreading[] };
  readonly cheats: readonly CheatResult[];
}

/** A report without its verdicts, which would fill the memory over a thousand seeds. */
type Summary = Omit<Report, "cases">;

const ABILITIES = [0.55, 0.65, 0.75, 0.85, 0.95];

function misreadIn(dataset: Dataset, transcript: Transcript, report: Report): Misreading[] {
  const short = report.cases.filter(({ score }) => score < 1);
  return explainCases(dataset, transcript, short).map((explained) => {
    const { caseId, type, family, question, response, score, rule, reason, explanation } =
      explained;
    const { seed } = dataset;
    return { seed, caseId, type, family, question, response, score, rule, reason, explanation };
  });
}

function cheatResult(cheat: Cheat, runs: readonly Summary[]): CheatResult {
  const { name, description, half, ceiling = null } = cheat;
  const spread = spreadOf(runs.map((run) => run[`${half}Mean`]));
  const overCeiling = ceiling !== null && spread.mean > ceiling;
  return { name, description, half, ...spread, ceiling, overCeiling };
}

/** Generates one seed's datasets once, for all the responders that sit it. */
function examinerOf(seed: string, options: Omit<GenerateOptions, "seed">, ruleset: Ruleset) {
  const generated = new Map<string, Dataset>();
  function generate(wanted: string): Dataset {
    const dataset = generated.get(wanted) ?? generateDataset({ ...options, seed: wanted });
    generated.set(wanted, dataset);
    return dataset;
  }
  const dataset = generate(seed);
  const datasetHash = hashJson(dataset);
  return (responder: Responder) => {
    const transcript = simulateRun(dataset, responder, { datasetHash, generate });
    return { dataset, transcript, report: scoreRun(dataset, transcript, { ruleset, datasetHash }) };
  };
}

/**
 * Has a perfect responder, honest ones and the cheats sit every seed, and scores them all.
 *
 * @throws {@link InputError} `NO_RUNS` without seeds, or whatever the generator or the rules throw.
 * @example
 * studyBenchmark({ seeds: ["1", "2", "3"], ruleset: mine }).cheats.filter((one) => one.overCeiling);
 */
export function studyBenchmark(options: StudyOptions): Study {
  const { size = "full", pack, selection, families, tools } = options;
  const generatorVersion =
    options.generatorVersion ?? ((pack ?? selection) ? 3 : DEFAULT_GENERATOR_VERSION);
  const recipe = { size, generatorVersion, pack, selection, families, tools };
  const { responders = ABILITIES.map(honestResponder), cheats = builtInCheats() } = options;
  const { ruleset = rulesetFor({ generatorVersion }), onProgress } = options;
  const seeds = [...new Set(options.seeds)].sort(compareText);
  if (seeds.length === 0) throw new InputError("NO_RUNS", "There are no seeds. Pass some.");

  const honest = responders.map((responder) => ({ responder, runs: [] as Summary[] }));
  const cheating = cheats.map((responder) => ({ responder, runs: [] as Summary[] }));
  const perfect = seeds.map((seed, index) => {
    const examine = examinerOf(seed, recipe, ruleset);
    for (const { responder, runs } of [...honest, ...cheating]) {
      const { cases, ...summary } = examine(responder).report;
      runs.push(summary);
    }
    const { dataset, transcript, report } = examine(perfectResponder);
    onProgress?.(index + 1, seeds.length);
    return { composite: report.composite, misread: misreadIn(dataset, transcript, report) };
  });

  return {
    seeds,
    size,
    generatorVersion,
    ruleset: { id: ruleset.id, hash: rulesetHash(ruleset) },
    noise: honest.map(({ responder, runs }) => ({ name: responder.name, ...seedNoise(runs) })),
    families: familyStatistics(honest.flatMap(({ runs }) => runs)),
    perfect: {
      composite: spreadOf(perfect.map(({ composite }) => composite)),
      misread: perfect.flatMap(({ misread }) => misread),
    },
    cheats: cheating.map(({ responder, runs }) => cheatResult(responder, runs)),
  };
}
