import { decodeText } from "@tallyproof/core";

const HEAD_BYTES = 1024;

const SIGNATURES = [
  /^\s*\{[^]*"(?:lockfileVersion|pipfile-spec|_readme)"\s*:/, // npm, Bun, Pipenv, Composer
  /^lockfileVersion: /m, // pnpm
  /^# yarn lockfile v1$|^__metadata:$/m,
  /^\[\[package\]\]\nname = |^version = \d+\n(?:revision = \d+\n)?requires-python = /m, // Cargo, Poetry, uv
  /^\S+ v\S+ h1:\S{44}\n/, // go.sum
  /^[\w.[\],-]+==\S+ .*\\\n +--hash=sha256:/m, // pip-compile
];

const COMMENT_LINE = /^ *#(?: .*)?$/gm;
const QUOTED = /"(?:[^"\\\n]|\\.){0,2000}"/g;
// pnpm writes a package's peers as `name@1.0.0(peer@2.0.0)`.
const CALL = /\((?![\w@./-]{1,214}@[\w.+:-]+[()]|patch_hash=|[0-9a-f]{32}\))/;

/**
 * Whether a file is a package manager's lockfile. It must open like one and hold no call outside
 * its strings, so that pasting a lockfile's header over code does not hide the code.
 */
export function isLockfile(bytes: Uint8Array): boolean {
  const head = decodeText(bytes.subarray(0, HEAD_BYTES), { lossy: true });
  if (!SIGNATURES.some((signature) => signature.test(head))) return false;
  const text = decodeText(bytes, { lossy: true });
  return !CALL.test(text.replace(COMMENT_LINE, "").replace(QUOTED, ""));
}
