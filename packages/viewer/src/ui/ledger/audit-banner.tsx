import type { ComponentChildren, JSX } from "preact";
import { counted } from "../../wording.js";
import { Banner } from "../parts/status.js";
import { auditVerdict } from "./audit-verdict.js";
import type { Ledger } from "./use-ledger.js";

const TITLES = { holds: "The ledger holds", differs: "The ledger does not hold" };

interface AuditBannerProps {
  readonly ledger: Ledger;
  /** Shown once the audit has ended. */
  readonly children?: ComponentChildren;
}

export function AuditBanner({ ledger, children }: AuditBannerProps): JSX.Element {
  const { report, error, statuses, runs } = ledger;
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
  const { status, message } = auditVerdict(report);
  const title = status === "holds" || status === "differs" ? TITLES[status] : "Partly checked";
  return <Banner {...{ status, title, message }}>{children}</Banner>;
}
