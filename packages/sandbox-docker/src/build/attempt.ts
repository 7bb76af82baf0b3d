import type { SourceFile } from "@tallyproof/core";
import type { Session } from "../session.js";

/** One try at a build. */
export interface Attempt {
  readonly session: Session;
  readonly files: readonly SourceFile[];
  /** Rewritten by `rewriteDockerfile`. */
  readonly dockerfile: string;
  readonly tag: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly args: Readonly<Record<string, string>>;
  readonly network: boolean;
  readonly memoryMb: number;
  readonly signal: AbortSignal;
  /** Adds to the log. */
  readonly print: (text: string) => void;
}

/** Gives the engine's reason if the build failed, and throws if the engine could not be asked. */
export type Builder = (attempt: Attempt) => Promise<string | undefined>;
