/** One file of a submission. */
export interface SourceFile {
  /** Relative, with `/` between its parts. */
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly executable?: boolean;
}
