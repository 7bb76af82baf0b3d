import { hashJson } from "@tallyproof/core";
import { emptyLedger, type LedgerRecord, type LedgerState, type Policy } from "@tallyproof/ledger";
import { isRevealed, publicObjectsOf } from "@tallyproof/ledger/internal";

/**
 * The hashes of the objects that a ledger's records declare public. Going by the records, and not
 * by what lies in the folder, keeps private evidence out even if it was copied there.
 */
export function publicObjects(
  records: readonly LedgerRecord[],
  earlier: LedgerState = emptyLedger(),
): string[] {
  const policies = new Map<string, Policy>(earlier.policies.map((policy) => [policy.hash, policy]));
  const revealed = new Set(earlier.revealed);
  for (const { amendment } of records.filter((record) => record.type === "amendment")) {
    if (amendment.action === "policy") policies.set(hashJson(amendment.policy), amendment.policy);
    if (amendment.action === "reveal") revealed.add(amendment.asset);
  }
  const hashes = records.flatMap((record): (string | null)[] => {
    switch (record.type) {
      case "amendment":
        if (record.amendment.action === "reveal") return [record.amendment.asset];
        return record.amendment.action === "policy" ? publicObjectsOf(record.amendment.policy) : [];
      case "build":
        return record.outcome.status === "built" ? [record.outcome.fingerprint] : [];
      case "fingerprint":
        return [record.fingerprint];
      case "score": {
        const { challenge } = policies.get(record.claim.policyHash) ?? {};
        if (!challenge || !(challenge.evidence === "public" || isRevealed({ revealed }, challenge)))
          return [];
        const assets = Object.values(challenge.assets ?? {}).map(({ hash }) => hash);
        return [record.claim.evidenceHash, ...assets];
      }
      default:
        return [];
    }
  });
  return [...new Set(hashes)].filter((hash) => hash !== null);
}
