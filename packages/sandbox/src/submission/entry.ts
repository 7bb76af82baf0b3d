/** One item of a folder or an archive, not yet checked. */
export interface Entry {
  readonly path: string;
  readonly kind: "file" | "link" | "special file";
  /** Where a link leads, from the folder that it is in. */
  readonly target?: string;
  readonly size: number;
  readonly executable: boolean;
  read(): Promise<Uint8Array>;
}

/** The entries of a folder or an archive, and the `.dockerignore` among them. */
export interface Listing {
  readonly dockerignore: Uint8Array | undefined;
  /** `enter` says whether a folder is worth looking into. */
  entries(enter: (folder: string) => boolean): Iterable<Entry> | AsyncIterable<Entry>;
}

/** How large a submission may be. */
export interface SubmissionLimits {
  /** Of the archive itself. Default 20 MiB. */
  readonly maxArchiveBytes: number;
  /** Of all files together, unpacked. Default 64 MiB. */
  readonly maxBytes: number;
  /** Default 10,000. */
  readonly maxFiles: number;
}
