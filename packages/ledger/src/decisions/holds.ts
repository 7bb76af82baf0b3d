import type { Weighing } from "@tallyproof/incentive";
import type { Holds } from "../records/policy.js";
import type { OriginalityFinding, HoldCause, RecordBody } from "../records/record.js";
import { heldAsCopy, type LedgerState, type Regime } from "../state/state.js";

/**
 * The hold that must be recorded before the open round can pay `weighing`, if one must.
 *
 * @param passed Ids of submissions to take as held already.
 */
export function dueHold(
  state: LedgerState,
  { regime, weighing }: { readonly regime: Regime; readonly weighing: Weighing },
  passed?: ReadonlySet<string>,
): RecordBody<"hold"> | undefined {
  for (const { submission, consensus, round } of state.agenda) {
    if (consensus?.outcome !== "scored" || submission.hold || heldAsCopy(submission)) continue;
    if (passed?.has(submission.id)) continue;
    const cause = illegibility(submission.findings.first, round.policy.holds);
    if (cause) return { type: "hold", submission: submission.id, cause };
  }
  const [incumbent, victor] = [state.crown.champion, weighing.champion?.id];
  // An empty throne is filled at once, since somebody must be paid meanwhile.
  const isTaken = victor !== incumbent && weighing.challenges.some((it) => it.holder === incumbent);
  if (!isTaken || victor === undefined || regime.policy.holds?.championReviewHours === undefined) {
    return undefined;
  }
  const wasHeld = state.submissions.get(victor)?.hold !== undefined;
  return wasHeld ? undefined : { type: "hold", submission: victor, cause: "new-champion" };
}

export function illegibility(
  finding: Pick<OriginalityFinding, "legibility"> | undefined,
  holds: Holds = {},
): HoldCause | undefined {
  if (!finding?.legibility) return undefined;
  const { opaqueShare, opaqueBytes, ownTokens } = finding.legibility;
  const { maxOpaqueShare = 1, maxOpaqueBytes = Infinity, minOwnTokens = 0 } = holds;
  if (opaqueShare > maxOpaqueShare || opaqueBytes > maxOpaqueBytes) return "opaque";
  return ownTokens < minOwnTokens ? "little-own-code" : undefined;
}
