import { formatTime, InputError, parseTime, verifySignature } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";

/** The first benchmark version whose scores come with evidence. */
const EVIDENCE_VERSION = 9;

/** What a Ditto validator signs about one run. */
export interface DittoScore {
  /** The layout of the message: that of 13 July or of 22 August 2026. Default `august`. */
  readonly format?: "july" | "august";
  readonly validator_hotkey: string;
  readonly agent_id: string;
  readonly run_id: string;
  readonly composite: number;
  /** In decimal. */
  readonly seed: string;
  /** RFC 3339. This and the fields below are signed in the August layout only. */
  readonly ticket_deadline?: string | null;
  readonly bench_version?: number | null;
  readonly transcript_sha256?: string | null;
  readonly base_evidence_sha256?: string | null;
}

/** A score from 0 to 1 as Python prints it: `1.0`, `0.0001`, `9.5e-05`. */
function pythonFloat(score: number): string {
  if (Number.isInteger(score)) return score.toFixed(1);
  return score >= 0.0001 ? String(score) : score.toExponential().replace(/e-(\d)$/, "e-0$1");
}

/** A time in UTC as Python prints it, always with microseconds. */
function pythonTime(time: string): string {
  const utc = formatTime(parseTime(time, "ticket_deadline")).slice(0, -"Z".length);
  const [seconds = "", fraction = ""] = utc.split(".");
  return `${seconds}.${fraction.padEnd(6, "0")}+00:00`;
}

function checkEvidence(score: DittoScore): void {
  const version = score.bench_version ?? 0;
  const fits = score.base_evidence_sha256
    ? version >= EVIDENCE_VERSION && Boolean(score.transcript_sha256)
    : version !== EVIDENCE_VERSION;
  if (fits) return;
  throw new InputError(
    "INVALID_EVIDENCE",
    "base_evidence_sha256 needs transcript_sha256 and a bench_version of 9 or more, and version 9 needs both hashes. Pass the fields that the validator signed.",
  );
}

/**
 * The text that a Ditto validator signs for a score.
 *
 * @throws {@link InputError} if Ditto would refuse to sign these fields.
 */
export function dittoScoreMessage(score: DittoScore): string {
  const composite = pythonFloat(checkNumber("composite", score.composite, { min: 0, max: 1 }));
  const who = [score.validator_hotkey, score.agent_id];
  const what = [score.run_id, composite, score.seed];
  if (score.format === "july") return [...who, ...what].join(":");

  checkEvidence(score);
  const deadline = score.ticket_deadline ? pythonTime(score.ticket_deadline) : "";
  const extras = [score.bench_version, score.transcript_sha256, score.base_evidence_sha256];
  return [...who, deadline, ...what, ...extras.filter((extra) => (extra ?? "") !== "")].join(":");
}

/** Whether the score's validator made `signature`. Fields that Ditto would not sign give false. */
export function verifyDittoScore(score: DittoScore, signature: string): boolean {
  try {
    const message = dittoScoreMessage(score);
    return verifySignature({ message, signature, address: score.validator_hotkey }, ["bare"]);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
