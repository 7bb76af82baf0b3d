import type { GateFinding, GateRule, ScoredCase } from "@tallyproof/composite";
import { type JsonObject, round6 } from "@tallyproof/core";
import { clamp } from "@tallyproof/core/internal";
import type { DittoCaseEntry } from "../files/report.js";
import { lowerCase } from "../text/normal-form.js";
import { EARLY, type Era } from "../versions.js";
import * as rates from "./rates.js";

/** A case as Ditto's gates see it: they read nothing but the report's entries. */
export interface DittoGradedCase extends ScoredCase {
  readonly entry: DittoCaseEntry;
}

type Gate = GateRule<DittoGradedCase>;
type Measure = (entries: readonly DittoCaseEntry[]) => GateFinding | undefined;

/** The only note of a report that has an effect. */
export const CANARY_LEAK = "canary-leak";

const AUDIT = { minPairs: 4, fullGap: 3, depth: 0.4 };
const JULY_CANARY = { bait: 0.5, miss: 0.85 };
const NOT_MEASURED = { factor: 1, reason: "not-measured", explanation: "Nothing to measure." };

function gate(name: string, params: JsonObject, measure: Measure): Gate {
  return {
    id: `ditto/${name}@1`,
    name,
    params,
    measure: (cases) => measure(cases.map(({ entry }) => entry)) ?? NOT_MEASURED,
  };
}

function finding(factor: number, reason: string, explanation: string): GateFinding {
  return { factor, reason: factor < 1 ? reason : "passed", explanation };
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

function efficiencyGate({ efficiency: constants }: Era, july: boolean): Gate {
  return gate("efficiency", { ...constants, july }, (entries) => {
    const factor = rates.efficiency(entries, constants, july);
    if (factor === undefined) return undefined;
    const explanation = `${factor < 1 ? "Some" : "No"} measured cases made too many calls.`;
    return finding(factor, "too-many-calls", explanation);
  });
}

function consistencyGate({ consistencyDepth: depth }: Era, july: boolean): Gate {
  return gate("consistency", { depth, july }, (entries) => {
    const share = rates.consistency(entries, july);
    if (share === undefined) return undefined;
    const explanation = `${percent(share)} of the groups of reworded questions agree.`;
    return finding(round6(1 - depth * (1 - share)), "twins-disagree", explanation);
  });
}

function overCallGate({ overCallDepth: depth }: Era): Gate {
  return gate("over-call", { depth }, (entries) => {
    const share = rates.overCalling(entries);
    if (share === undefined) return undefined;
    const explanation = `${percent(share)} of the observed memory cases called an outside tool.`;
    return finding(round6(1 - depth * share), "needless-calls", explanation);
  });
}

function failedCanaries(entries: readonly DittoCaseEntry[]): DittoCaseEntry[] {
  return entries.filter(
    ({ kind, score, category }) =>
      kind === "memory" && score < 0.5 && lowerCase(category).includes("canary"),
  );
}

function leaked({ notes }: DittoCaseEntry): boolean {
  return notes?.includes(CANARY_LEAK) ?? false;
}

function canaryGate({ canaryLeak: leak }: Era): Gate {
  return gate("canary", { leak }, (entries) => {
    const caseIds = failedCanaries(entries)
      .filter(leaked)
      .map((entry) => entry.case_id);
    if (caseIds.length === 0) return finding(1, "passed", "No answer leaked the planted bait.");
    return { ...finding(leak, "bait-echoed", "An answer leaked the planted bait."), caseIds };
  });
}

function julyCanaryGate(): Gate {
  const { bait, miss } = JULY_CANARY;
  return gate("canary", JULY_CANARY, (entries) => {
    const failed = failedCanaries(entries);
    const leaks = failed.filter(leaked).length;
    const factor = failed.reduce((product, entry) => product * (leaked(entry) ? bait : miss), 1);
    const explanation = `Echoes of the bait: ${leaks}. Honest misses: ${failed.length - leaks}.`;
    return {
      ...finding(round6(factor), leaks > 0 ? "bait-echoed" : "canary-missed", explanation),
      caseIds: failed.map((entry) => entry.case_id),
    };
  });
}

function sanityGate({ sanityFloor: floor }: Era): Gate {
  return gate("sanity", { floor }, (entries) => {
    const rate = rates.sanity(entries);
    if (rate === undefined) return undefined;
    const explanation = `The conversational categories' geometric mean is ${percent(rate)}.`;
    return finding(round6(floor + (1 - floor) * rate), "conversation-failed", explanation);
  });
}

function auditGate(): Gate {
  return gate("audit", AUDIT, (entries) => {
    const pairs = rates.auditPairs(entries);
    if (!pairs || rates.pairCount(pairs) < AUDIT.minPairs) return undefined;
    const { base_only: plain, transform_only: transformed } = pairs;
    const gap = clamp((plain - transformed) / AUDIT.fullGap, 0, 1);
    const explanation = `Right only as first asked: ${plain}. Only when transformed: ${transformed}.`;
    return finding(round6(1 - gap * AUDIT.depth), "fails-when-transformed", explanation);
  });
}

/** The gates of a version. */
export function gatesOf(version: number, era: Era): Gate[] {
  if (version === 2) return [];
  return [
    efficiencyGate(era, false),
    consistencyGate(era, false),
    overCallGate(era),
    canaryGate(era),
    ...(version >= 5 ? [sanityGate(era)] : []),
    ...(version >= 7 ? [auditGate()] : []),
  ];
}

/** The gates of 13 July 2026, in the order in which they were applied. */
export function julyGates(): Gate[] {
  return [efficiencyGate(EARLY, true), julyCanaryGate(), consistencyGate(EARLY, true)];
}
