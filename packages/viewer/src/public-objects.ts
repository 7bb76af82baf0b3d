import { hashJson } from "@tallyproof/core";
import type { LedgerRecord, RecordedPolicy } from "@tallyproof/ledger";

/**
 * The hashes of the objects that a ledger's records declare public. Going by the records, and not
 * by what lies in the folder, keeps private evidence out even if it was copied there.
 */
export function publicObjects(
  records: readonly LedgerRecord[],
  earlier: readonly RecordedPolicy[] = [],
): string[] {
  const shown = earlier.filter(({ challenge }) => challenge.evidence === "public");
  const publicPolicies = new Set(shown.map(({ hash }) => hash));
  const hashes = records.flatMap((record): (string | null)[] => {
    switch (record.type) {
      case "amendment": {
        if (record.amendment.action !== "policy") return [];
        const { policy } = record.amendment;
        if (policy.challenge.evidence === "public") publicPolicies.add(hashJson(policy));
        return [policy.originality.kit, policy.originality.background];
      }
      case "build":
        return record.outcome.status === "built" ? [record.outcome.fingerprint] : [];
      case "fingerprint":
        return [record.fingerprint];
      case "score":
        return publicPolicies.has(record.claim.policyHash) ? [record.claim.evidenceHash] : [];
      default:
        return [];
    }
  });
  return [...new Set(hashes)].filter((hash) => hash !== null);
}
