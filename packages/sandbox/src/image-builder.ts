import type { Fault, SourceFile } from "@tallyproof/core";
import type { BuildOptions } from "./sandbox.js";

/** An image as its adapter knows it, or why there is none. */
export type BuilderOutcome<Image> = { readonly log: string } & (
  { readonly ok: true; readonly image: Image } | { readonly ok: false; readonly fault: Fault }
);

/** What an adapter must know of an image to run it. */
export interface ImageDescription {
  /** `sha256:` and 64 hex digits. */
  readonly digest: string;
  /** Its `ENTRYPOINT` and then its `CMD`. */
  readonly command: readonly string[];
  /** Absent if it sets none. */
  readonly workdir?: string;
  /** Its `VOLUME`s. */
  readonly volumes: readonly string[];
  remove(): Promise<void>;
}

/** An image in a registry. Its `digest` is that of its manifest there. */
export interface PushedImage extends ImageDescription {
  /** As the machines that run it name it, such as `registry.example.com/submissions`. */
  readonly repository: string;
}

/** Makes images for a sandbox whose machines pull them. Its faults are those of `Sandbox.build`. */
export interface ImageBuilder {
  build(files: readonly SourceFile[], options?: BuildOptions): Promise<BuilderOutcome<PushedImage>>;
  /** Ends its builds and removes its images. Safe to call twice. */
  close(): Promise<void>;
}
