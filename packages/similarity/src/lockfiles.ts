import { decodeText, encodeText } from "@tallyproof/core";
import { OPEN_PAREN } from "./lexer/bytes.js";
import { lex } from "./lexer/lex.js";
import { Tokens } from "./lexer/tokens.js";

const HEAD_BYTES = 1024;

const SIGNATURES = [
  /^\s*\{[^]*"(?:lockfileVersion|pipfile-spec|_readme)"\s*:/, // npm, Bun, Pipenv, Composer
  /^lockfileVersion: /m, // pnpm
  /^# yarn lockfile v1$|^__metadata:$/m,
  /^\[\[package\]\]\nname = |^version = \d+\n(?:revision = \d+\n)?requires-python = /m, // Cargo, Poetry, uv
  /^\S+ v\S+ h1:\S{44}\n/, // go.sum
  /^[\w.[\],-]+==\S+ .*\\\n +--hash=sha256:/m, // pip-compile
];

// Parentheses that are no calls: a comment, and pnpm's `name@1.0.0(peer@2.0.0)`.
const HARMLESS =
  /^ *# [^"'`*$\n]*$|\((?=[\w@./-]{1,214}@[\w.+:-]{1,214}[()]|patch_hash=|[0-9a-f]{32}\))/gm;

const RUNNABLE = ["javascript", "python", "rust"] as const;
// pnpm copies deprecation notices unquoted, and a few of them name a function.
const MOST_CALLS = 16;
const BYTES_PER_CALL = 16_000;

/**
 * Whether a file is a package manager's lockfile. It must open like one and hold next to no calls
 * when lexed as code, so that dressing code up as a lockfile does not hide it.
 */
export function isLockfile(bytes: Uint8Array): boolean {
  const head = decodeText(bytes.subarray(0, HEAD_BYTES), { lossy: true });
  if (!SIGNATURES.some((signature) => signature.test(head))) return false;
  const rest = encodeText(decodeText(bytes, { lossy: true }).replace(HARMLESS, ""));
  const tokens = new Tokens();
  return RUNNABLE.every((language) => {
    lex(rest, language, tokens);
    const calls = tokens.shapes.subarray(0, tokens.count).filter((shape) => shape === OPEN_PAREN);
    return calls.length <= Math.min(MOST_CALLS, bytes.length / BYTES_PER_CALL);
  });
}
