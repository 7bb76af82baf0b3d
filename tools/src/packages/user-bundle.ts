import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { ROOT } from "../repository.js";

/** What a user's bundler makes of some imports. */
export interface UserBundle {
  readonly code: string;
  readonly bytes: number;
  readonly gzipBytes: number;
  /** The packages that have code in it, sorted. Ours go by their folder's name. */
  readonly packages: readonly string[];
}

function packageOf(path: string): string | undefined {
  return (/.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path) ??
    /^packages\/([^/]+)/.exec(path))?.[1];
}

/** Bundles and minifies a module for a browser, from the built packages. Node's modules fail it. */
export async function userBundle(contents: string): Promise<UserBundle> {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: join(ROOT, "tools") },
    absWorkingDir: ROOT,
    // Not the checkout's tsconfig, which would lead to the sources.
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  const code = outputFiles.map(({ text }) => text).join("");
  const packages = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? (packageOf(path) ?? []) : []));
  return {
    code,
    bytes: Buffer.byteLength(code),
    gzipBytes: gzipSync(code).length,
    packages: [...new Set(packages)].sort(),
  };
}
