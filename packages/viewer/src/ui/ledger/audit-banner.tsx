import type { ComponentChildren, JSX } from "preact";
import { counted } from "../../wording.js";
import { Banner } from "../parts/status.js";
import { hrefOf } from "../route.js";
import { auditVerdict } from "./audit-verdict.js";
import type { Ledger } from "./use-ledger.js";

interface AuditBannerProps {
  readonly ledger: Ledger;
  /** For a page with a verdict of its own: say nothing if the ledger holds. */
  readonly onlyDoubts?: boolean;
  /** Shown once the audit has ended, in place of the link to it. */
  readonly children?: ComponentChildren;
}

/** Stands on every page of a ledger, since a link can lead to any of them. */
export function AuditBanner({
  ledger,
  onlyDoubts,
  children,
}: AuditBannerProps): JSX.Element | null {
  const { report, error, statuses, runs, board } = ledger;
  if (error !== undefined) return <Banner status="unchecked" message={error} />;
  if (!report) {
    return (
      <Banner status="checking" message="Until this ends, the figures are the ledger's own word.">
        <label class="row">
          {statuses.size.toLocaleString("en-US")} of {counted(runs, "run")}
          <progress value={statuses.size} max={Math.max(1, runs)} />
        </label>
      </Banner>
    );
  }
  const verdict = auditVerdict(report, board);
  if (onlyDoubts && verdict.status === "holds") return null;
  return <Banner {...verdict}>{children ?? <a href={hrefOf("audit")}>What was checked</a>}</Banner>;
}
