import { checkKind, checkOptions, eachInParallel } from "@tallyproof/core/internal";
import {
  type AuditReport,
  type Block,
  type ChainFact,
  type FolderAudit,
  latestPolicy,
  type Remark,
} from "@tallyproof/ledger";
import { keeperOf } from "@tallyproof/ledger/internal";
import { unlessPruned } from "../errors.js";
import type { SubtensorNode } from "../node/node.js";
import { readAnchors } from "./anchors.js";
import { requireRealChain } from "./request.js";
import { checkFact } from "./check-facts.js";

const FACTS_AT_ONCE = 4;

/** How far an audit on the chain got. The next can go on from there. */
export interface ChainCursor {
  readonly length: number;
  readonly head: string;
  readonly block: number;
}

/** Options of {@link auditOnChain}. */
export interface ChainAuditOptions {
  /**
   * A block that was final before the ledger was read, so that every anchor up to it must be in the
   * ledger. Default: the newest, which may blame a ledger that has grown since it was read.
   */
  readonly asOf?: Block;
  /** From an earlier audit that passed. The report's counts are then of what is new. */
  readonly after?: ChainCursor;
  readonly onProgress?: (done: number, total: number) => void;
}

/** An audit, held against the chain. */
export interface ChainAudit {
  /** The audit's, with what the chain contradicts and without what it confirms. */
  readonly report: AuditReport;
  /** How many anchors were found true, and how many records the newest covers. */
  readonly anchors: { readonly checked: number; readonly records: number };
  readonly cursor: ChainCursor;
}

async function checkFacts(
  node: SubtensorNode,
  netuid: number,
  facts: readonly ChainFact[],
  onProgress: ChainAuditOptions["onProgress"],
): Promise<{ problems: Remark[]; notChecked: Remark[]; unseen: ChainFact[] }> {
  const found = { problems: [] as Remark[], notChecked: [] as Remark[], unseen: [] as ChainFact[] };
  let done = 0;
  await eachInParallel(facts, FACTS_AT_ONCE, async (fact) => {
    const { index } = fact;
    const check = await checkFact(node, netuid, fact);
    if (check !== "right") found.unseen.push(fact);
    if (check === "ahead") {
      const message = `Your node has not finalised block ${fact.block.number}.`;
      found.notChecked.push({ index, code: "UNKNOWN_BLOCK", message });
    } else if (typeof check === "object") {
      found.problems.push({ index, code: "WRONG_CHAIN", message: `On the chain, ${check.wrong}.` });
    }
    onProgress?.(++done, facts.length);
  });
  return found;
}

async function checkAnchors(
  node: SubtensorNode,
  { state, hashAt }: FolderAudit,
  span: { readonly block: number; readonly after: number },
): Promise<ChainAudit["anchors"] & { problems: Remark[]; isWhole: boolean }> {
  const policy = latestPolicy(state);
  const query = { netuid: policy.subnet.netuid, keeper: keeperOf(policy), ...span };
  const found = { checked: 0, records: 0, problems: [] as Remark[] };
  async function walk(): Promise<true> {
    for await (const { length, head, block } of readAnchors(node, query)) {
      const own = hashAt(length);
      // The rest lie before the checkpoint that the audit began at.
      if (own === undefined && length <= state.length) break;
      if (own === head) {
        found.checked++;
        found.records = Math.max(found.records, length);
      } else {
        const how = own
          ? "with another hash, so the ledger was rewritten"
          : "and this copy ends before it";
        const message = `In block ${block} the keeper anchored record ${length}, ${how}.`;
        found.problems.push({
          index: Math.min(length, state.length + 1),
          code: "WRONG_ANCHOR",
          message,
        });
      }
    }
    return true;
  }
  const isWhole = (await unlessPruned(walk())) ?? false;
  return { ...found, isWhole };
}

/**
 * Holds an audited ledger against a node: its blocks, its uids, the keeper's anchors, and the
 * commitments that date submissions. What needs state that the node has pruned stays on trust.
 */
export async function auditOnChain(
  node: SubtensorNode,
  audit: FolderAudit,
  options?: ChainAuditOptions,
): Promise<ChainAudit> {
  const { state, report, hashAt } = checkKind("audit", audit, "an object");
  const {
    asOf = await node.finalised(),
    after: given,
    onProgress,
  } = checkOptions("options", options);
  const after = given && hashAt(given.length) === given.head ? given : undefined;
  const facts = audit.chainFacts().filter(({ index }) => index > (after?.length ?? 0));
  const [first] = state.rounds;
  requireRealChain(state);
  const { netuid } = latestPolicy(state).subnet;
  const checks = await checkFacts(node, netuid, facts, onProgress);
  // Anchors from before the first round may be of an earlier ledger of this keeper.
  const since = after?.block ?? first?.chain.block.number ?? asOf.number;
  const {
    problems: broken,
    isWhole,
    ...anchors
  } = await checkAnchors(node, audit, { block: asOf.number, after: since });

  const count = (among: readonly ChainFact[], kind: keyof ChainFact): number =>
    among.filter((fact) => fact[kind]).length;
  const dated = count(facts, "commitment") - count(checks.unseen, "commitment");
  const left: Readonly<Record<string, (count: number) => number>> = {
    "block-hashes": () => checks.notChecked.length,
    uids: () => count(checks.unseen, "neurons"),
    times: (all) => all - dated,
    history: (all) => Math.min(all, state.length - anchors.records),
  };
  const trusted = report.trusted.flatMap((each) => {
    const remaining = left[each.code]?.(each.count) ?? each.count;
    const message =
      each.code === "uids" ? "Who held which uid. An archive node checks that." : each.message;
    return remaining > 0 ? [{ ...each, count: remaining, message }] : [];
  });
  if (!isWhole) {
    const message = "That the keeper's earlier anchors agree. An archive node checks that.";
    trusted.push({ code: "earlier-anchors", count: anchors.records, message });
  }
  const byIndex = (...remarks: Remark[]): Remark[] => remarks.sort((a, b) => a.index - b.index);
  const problems = byIndex(...report.problems, ...checks.problems, ...broken);
  const notChecked = byIndex(...report.notChecked, ...checks.notChecked);
  const verdict =
    problems.length > 0 ? "failed" : notChecked.length > 0 ? "incomplete" : report.verdict;
  return {
    report: { ...report, verdict, problems, notChecked, trusted },
    anchors,
    cursor: { length: state.length, head: state.head, block: Math.max(since, asOf.number) },
  };
}
