import { InputError, sha256 } from "@tallyproof/core";
import { checkKind, checkNumber, checkObject, compareText } from "@tallyproof/core/internal";

/** What {@link blockSeed} is made from. */
export interface BlockSeedInput {
  /** The hash of a block that came after the submission, in hex, with or without `0x`. */
  readonly blockHash: string;
  readonly agentId: string;
  /** Gives each validator a seed of its own. */
  readonly validatorHotkey?: string;
}

/** What {@link commonSeed} is made from. */
export interface CommonSeedInput {
  /** The agents to be compared, in any order. */
  readonly agentIds: readonly string[];
  /** The benchmark version. */
  readonly version: number;
  /** Which of the common seeds, from 0. Default 0. */
  readonly index?: number;
}

const LOW_63_BITS = 0x7fff_ffff_ffff_ffffn;
const EIGHT_BYTES = 16;

/**
 * A seed that the miner could not know on submitting, and that anyone can derive afterwards. It is
 * a decimal string, since 63 bits do not fit in a number.
 *
 * @throws {@link InputError} `INVALID_BLOCK_HASH` or `INVALID_AGENT_ID`
 */
export function blockSeed(input: BlockSeedInput): string {
  const { blockHash, agentId, validatorHotkey = "" } = checkObject("input", input);
  checkKind("validatorHotkey", validatorHotkey, "text");
  const hash = checkKind("blockHash", blockHash, "text").trim().toLowerCase().replace(/^0x/, "");
  // An empty or mistyped hash would still give a seed, but one that a miner can predict.
  if (!/^[0-9a-f]{64}$/.test(hash)) {
    const problem = `blockHash is ${JSON.stringify(blockHash.slice(0, 80))}`;
    throw new InputError("INVALID_BLOCK_HASH", `${problem}. Pass a block's 64 hex digits.`);
  }
  checkAgentIds([agentId]);
  const parts = validatorHotkey ? [hash, agentId, validatorHotkey] : [hash, agentId];
  return seedOf(sha256(parts.join(":")).slice(0, EIGHT_BYTES));
}

/**
 * A seed on which every validator runs the same agents, so that their scores can be compared case
 * by case. It is a decimal string.
 *
 * @throws {@link InputError} `INVALID_AGENT_ID` or `OUT_OF_RANGE`
 */
export function commonSeed(input: CommonSeedInput): string {
  const { agentIds, version, index = 0 } = checkObject("input", input);
  checkAgentIds(checkKind("agentIds", agentIds, "a list"));
  checkNumber("version", version, { min: 0, integer: true });
  checkNumber("index", index, { min: 0, integer: true });
  const parts = [...agentIds.toSorted(compareText), version, ...(index > 0 ? [`k${index}`] : [])];
  // Ditto reads this one little-endian, unlike the block seed.
  const bytes = sha256(parts.join("\0")).slice(0, EIGHT_BYTES).match(/../g) ?? [];
  return seedOf(bytes.toReversed().join(""));
}

function seedOf(hex: string): string {
  return String(BigInt(`0x${hex}`) & LOW_63_BITS);
}

function checkAgentIds(ids: readonly unknown[]): void {
  if (ids.length > 0 && ids.every((id) => typeof id === "string" && id !== "")) return;
  throw new InputError("INVALID_AGENT_ID", "An agent id is missing. Pass non-empty strings.");
}
