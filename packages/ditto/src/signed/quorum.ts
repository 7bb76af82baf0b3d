import { compareText } from "@tallyproof/core/internal";
import { type DittoScore, verifyDittoScore } from "./score-message.js";

const QUORUM = 3;
const FIRST_VERSION_WITH_PROOFS = 7;
const ROW_FIELDS = ["composite", "validator_hotkey", "run_id", "seed", "signature"] as const;

/** One validator's signed score, as a ledger entry carries it. */
export interface DittoScoreProof extends Omit<DittoScore, "agent_id" | "format"> {
  readonly signature?: string | null;
}

/** The signed fields of an entry in Ditto's ledger. */
export interface DittoQuorumRow extends DittoScoreProof {
  readonly agent_id: string;
  readonly score_proofs?: readonly DittoScoreProof[] | null;
}

/** Whether Ditto's validators accept a ledger entry, and why. */
export interface DittoQuorumCheck {
  readonly valid: boolean;
  /** `not-checked` is valid to Ditto, but proves nothing. */
  readonly reason:
    | "signed-median"
    | "not-checked"
    | "too-few-proofs"
    | "repeated-validator"
    | "other-version"
    | "bad-signature"
    | "not-the-median";
  readonly detail: string;
}

function refuse(reason: DittoQuorumCheck["reason"], detail: string): DittoQuorumCheck {
  return { valid: false, reason, detail };
}

function checkProof(row: DittoQuorumRow, proof: DittoScoreProof): DittoQuorumCheck | undefined {
  const validator = proof.validator_hotkey;
  if (proof.bench_version !== row.bench_version) {
    return refuse("other-version", `The proof of ${validator} is for another benchmark version.`);
  }
  const score = { ...proof, agent_id: row.agent_id, format: "august" } as const;
  if (verifyDittoScore(score, proof.signature ?? "")) return undefined;
  return refuse("bad-signature", `${validator} did not sign its proof for this agent.`);
}

/**
 * Checks that an entry of Ditto's ledger is the lower median of at least three scores, each signed
 * by a different validator. It does not know which hotkeys are validators on the chain.
 */
export function checkDittoQuorum(row: DittoQuorumRow): DittoQuorumCheck {
  if ((row.bench_version ?? 1) < FIRST_VERSION_WITH_PROOFS) {
    return {
      valid: true,
      reason: "not-checked",
      detail: "Ditto checks no proofs below version 7.",
    };
  }
  const proofs = (row.score_proofs ?? []).toSorted(
    (a, b) => a.composite - b.composite || compareText(a.validator_hotkey, b.validator_hotkey),
  );
  const median = proofs[(proofs.length - 1) >> 1];
  if (!median || proofs.length < QUORUM) {
    return refuse("too-few-proofs", `The entry has ${proofs.length} of ${QUORUM} proofs.`);
  }
  if (new Set(proofs.map((proof) => proof.validator_hotkey)).size < proofs.length) {
    return refuse("repeated-validator", "Two proofs are from one validator.");
  }
  for (const proof of proofs) {
    const refusal = checkProof(row, proof);
    if (refusal) return refusal;
  }
  const differing = ROW_FIELDS.find((field) => row[field] !== median[field]);
  if (differing) {
    return refuse("not-the-median", `The entry's ${differing} is not that of the median proof.`);
  }
  const detail = `The entry is the median of ${proofs.length} signed scores.`;
  return { valid: true, reason: "signed-median", detail };
}
