import { recogniseAcrossBuilds } from "./internal/across-builds.js";

/** The base of every error that tallyproof throws on purpose. `code` is stable; the message is not. */
export class TallyproofError extends Error {
  static {
    recogniseAcrossBuilds(this, "TallyproofError");
  }
  override readonly name: string = "TallyproofError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The caller passed something unusable. The message names it and says how to mend it. */
export class InputError extends TallyproofError {
  static {
    recogniseAcrossBuilds(this, "InputError");
  }
  override readonly name: string = "InputError";
}

/**
 * The scorer's own side failed: the engine, the model upstream, the disk. It ends a run with no
 * score, and is never a miner's zero.
 */
export class InfrastructureError extends TallyproofError {
  static {
    recogniseAcrossBuilds(this, "InfrastructureError");
  }
  override readonly name: string = "InfrastructureError";
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
