import type {
  Aggregate,
  Difference,
  ExplainedCase,
  FamilyResult,
  Report,
  RunCheck,
} from "@tallyproof/composite";
import { counted } from "../wording.js";

/** What became of a claim. `unclaimed` is a figure that was computed, with none to compare. */
export type Status = "holds" | "differs" | "unchecked" | "unclaimed";

export interface Verdict {
  readonly status: Status;
  readonly message: string;
}

/** One published figure beside ours. */
export interface Claim {
  readonly name: string;
  readonly claimed: number | undefined;
  readonly recomputed: number | undefined;
  readonly status: Status;
}

/** A factor on the way from the mean to the composite. */
export interface Factor {
  readonly name: string;
  readonly factor: number;
  readonly explanation: string;
  readonly caseIds?: readonly string[];
}

/** A recomputed score, down to its cases. */
export interface Breakdown extends Omit<Aggregate, "gates"> {
  readonly gates: readonly Factor[];
  readonly families: readonly FamilyResult[];
  readonly cases: readonly ExplainedCase[];
  /** A factor is unknown, so the true composite may be lower. */
  readonly isCeiling?: boolean;
}

/** Which of Ditto's rules to score by. Its files do not say. */
export type DittoRules = "scored" | "practice" | "july";

/** All that the page shows of one run. */
export interface RunView {
  readonly verdict: Verdict;
  readonly claims: readonly Claim[];
  readonly differences: readonly Difference[];
  /** What no recomputation can prove. */
  readonly trusted: readonly string[];
  readonly facts: readonly (readonly [name: string, value: string])[];
  /** Absent when the run could not be recomputed. */
  readonly breakdown?: Breakdown;
  readonly dittoRules?: DittoRules;
}

export type Figures = ReadonlyMap<string, number | undefined>;

/** Each claimed figure beside the recomputed one. They must be equal to the last digit. */
export function claimsOf(claimed: Figures, recomputed?: Figures): Claim[] {
  const names = new Set([...(recomputed?.keys() ?? []), ...claimed.keys()]);
  return [...names].flatMap((name): Claim[] => {
    const [theirs, ours] = [claimed.get(name), recomputed?.get(name)];
    if (theirs === undefined) return [];
    const status = !recomputed ? "unchecked" : theirs === ours ? "holds" : "differs";
    return [{ name, claimed: theirs, recomputed: ours, status }];
  });
}

/** For a figure that rests on someone's word: it can be found wrong, but never right. */
export function unproved(claim: Claim): Claim {
  return claim.status === "holds" ? { ...claim, status: "unchecked" } : claim;
}

export function figuresOf(report: Aggregate): Figures {
  const { composite, standardError, toolMean, memoryMean, gates } = report;
  return new Map([
    ...Object.entries({ composite, standardError, toolMean, memoryMean }),
    ...gates.map(({ name, factor }) => [name, factor] as const),
  ]);
}

/** The verdict on a published report, or on none. */
export function verdictOf(check: RunCheck | undefined): Verdict {
  if (!check) {
    return { status: "unclaimed", message: "Add the published report to compare it with this." };
  }
  const { status, explanation: message } = check;
  return { status: status === "not-checked" ? "unchecked" : status, message };
}

export function factsOf({
  seed,
  size,
  generatorVersion,
  ruleset,
  ...report
}: Report): RunView["facts"] {
  const { failedCases, medianLatencyMs, modelUsage: usage } = report.telemetry;
  const tokens = usage && counted(usage.promptTokens + usage.outputTokens, "token");
  return [
    ["Seed", seed],
    [
      "Dataset",
      generatorVersion === 0 ? "imported" : `${size}, generator version ${generatorVersion}`,
    ],
    ["Dataset hash", report.datasetHash],
    ["Ruleset", ruleset.id],
    ["Ruleset hash", ruleset.hash],
    ["Without a response", counted(failedCases, "case")],
    ["Median latency", `${Math.round(medianLatencyMs)} ms, never scored`],
    ...(usage ? [["Model", `${usage.model}, ${tokens ?? ""}, never scored`] as const] : []),
  ];
}
