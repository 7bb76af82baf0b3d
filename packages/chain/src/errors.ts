import { InfrastructureError, InputError } from "@tallyproof/core";

/** The chain refuses a call, or would. `reason` is its own name for that, where it has one. */
export class ChainRefusal extends InputError {
  override readonly name = "ChainRefusal";
  readonly reason: string;

  constructor(reason: string, message: string) {
    super("CHAIN_REFUSED", message);
    this.reason = reason;
  }
}

/** A node answered a request with an error. */
export class NodeError extends InfrastructureError {
  override readonly name = "NodeError";
  /** The JSON-RPC error's number. */
  readonly number: number;

  constructor(method: string, number: number, said: string) {
    const pruned = /state already discarded|unknown ?block/i.test(said);
    const mend = pruned ? " Older blocks need an archive node." : "";
    super(pruned ? "STATE_PRUNED" : "NODE_ERROR", `The node refused ${method}: ${said}.${mend}`);
    this.number = number;
  }
}

/** What `reading` gives, or nothing if the node no longer has that block's state. */
export async function unlessPruned<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof NodeError && error.code === "STATE_PRUNED") return undefined;
    throw error;
  }
}

export function unsupportedRuntime(problem: string, cause?: unknown): InfrastructureError {
  const mend = "Check that the node is Bittensor's, or upgrade tallyproof.";
  return new InfrastructureError("UNSUPPORTED_RUNTIME", `${problem}. ${mend}`, { cause });
}
