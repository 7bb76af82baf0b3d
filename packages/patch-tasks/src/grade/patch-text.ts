import { decodeText } from "@tallyproof/core";

/** The most that a patch may hold: 8 MiB. */
export const MAX_PATCH_BYTES = 8_388_608;

/** One way to read a patch. */
export interface PatchReading {
  readonly bytes: Uint8Array;
  /** More options for `git apply`. */
  readonly flags: readonly string[];
}

/** A patch as one character for each byte, since the files in it may be in any encoding. */
export function patchText(patch: string | Uint8Array): string {
  const isUtf16 = typeof patch !== "string" && patch[0] === 0xff && patch[1] === 0xfe;
  const bytes = Buffer.from(isUtf16 ? decodeText(patch, { lossy: true }) : patch);
  return bytes.toString("latin1").replace(/^\xEF\xBB\xBF/, "");
}

/**
 * The readings of a patch to try, strictest first. They mend only what editors and pipes do to
 * line ends. None reverses a patch, drops a hunk or guesses at context.
 */
export function readingsOf(text: string): PatchReading[] {
  const savedWithCrlf = /^(diff --git|\+\+\+) [^\n]*\r\n/m.test(text);
  const plain = savedWithCrlf ? text.replace(/\r(\n|$)/g, "$1") : text;
  const reading = (patch: string, ...flags: string[]): PatchReading => ({
    bytes: Buffer.from(ended(patch), "latin1"),
    flags,
  });
  return [
    reading(plain),
    // The CRs may belong to the files too.
    ...(savedWithCrlf ? [reading(text)] : []),
    // A diff of a CRLF file that was read as text has lost them.
    reading(plain, "--ignore-whitespace"),
  ];
}

function ended(text: string): string {
  const whole = text.endsWith("\n") ? text : `${text}\n`;
  // A binary hunk ends with a blank line, which trimming takes too.
  return whole.includes("\nGIT binary patch") ? `${whole}\n` : whole;
}

/** A file that a patch names by an absolute path, which git would quietly make relative. */
export function absolutePathIn(text: string): string | undefined {
  const headers = text.matchAll(/^--- "?(.*)\r?\n\+\+\+ "?(.*)\r?\n@@ /gm);
  const paths = [...headers].flatMap((header) => header.slice(1));
  return paths.find((path) => path.startsWith("/") && !/^\/dev\/null(\s|$)/.test(path));
}

/**
 * Whether a link at `path` stays inside the tree. `..` may only lead its target: after another
 * name it could climb out of a folder that is itself a link.
 */
export function linkStaysInside(path: string, target: string): boolean {
  const steps = target.split("/").filter((step) => step !== "" && step !== ".");
  const climbs = steps.filter((step) => step === "..").length;
  if (target.startsWith("/") || steps.slice(climbs).includes("..")) return false;
  return climbs < path.split("/").length && !steps.some(isGitFolder);
}

export function isGitFolder(name: string): boolean {
  return name.toLowerCase() === ".git";
}
