import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The fields of a package.json that the tools read. */
export interface Manifest {
  readonly name: string;
  readonly description: string;
  readonly version: string;
  readonly main?: string;
  readonly types?: string;
  readonly exports?: Readonly<Record<string, unknown>>;
  readonly sideEffects?: boolean;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
  readonly peerDependencies?: Readonly<Record<string, string>>;
}

/** One folder of `packages/`. */
export interface Package {
  /** The folder's name, such as `grader`. */
  readonly name: string;
  readonly folder: string;
  readonly manifest: Manifest;
}

function findRoot(folder: string): string {
  if (existsSync(join(folder, "pnpm-workspace.yaml"))) return folder;
  if (dirname(folder) === folder) throw new Error("The tools run only inside the checkout.");
  return findRoot(dirname(folder));
}

/** The top of the checkout, whether this module runs from its source or from a build. */
export const ROOT = findRoot(dirname(fileURLToPath(import.meta.url)));

/** The package.json of a folder. */
export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
}

/** Every published package, by name. */
export function listPackages(): Package[] {
  return readdirSync(join(ROOT, "packages"))
    .sort()
    .map((name) => ({ name, folder: join(ROOT, "packages", name) }))
    .filter(({ folder }) => existsSync(join(folder, "package.json")))
    .map((found) => ({ ...found, manifest: readManifest(found.folder) }));
}

/** The packages that can be imported. */
export function listLibraries(): Package[] {
  return listPackages().filter(({ manifest }) => manifest.exports?.["."] !== undefined);
}
