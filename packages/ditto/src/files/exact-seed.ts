import { InputError } from "@tallyproof/core";

const MIN_SEED = -0x8000000000000000n;
const MAX_SEED = 0x7fffffffffffffffn;

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
  return at;
}

/** The number written after the outermost object's `"seed":`, in a text that is valid JSON. */
function writtenSeed(json: string): string | undefined {
  const member = /"seed"\s*:\s*([^\s,}]+)/y;
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
    else if (char === '"') {
      member.lastIndex = at;
      const written = depth === 1 ? member.exec(json)?.[1] : undefined;
      if (written !== undefined) return written;
      at = endOfString(json, at);
    }
  }
  return undefined;
}

/**
 * A file's seed in decimal. Ditto writes it as a bare 64-bit number, which `JSON.parse` rounds, so
 * the digits come from the text. Ditto puts the seed first, which makes this scan very short.
 *
 * @param parsed What `JSON.parse` made of the seed.
 * @throws {@link InputError} `INVALID_SEED`
 */
export function exactSeed(json: string, parsed: unknown, source: string): string {
  if (parsed === undefined || parsed === null) return "0";
  const written = typeof parsed === "string" ? parsed : (writtenSeed(json) ?? "");
  // Comparing the two catches a file with two seeds, of which JSON.parse keeps the last.
  if (/^-?\d{1,19}$/.test(written) && Number(written) === Number(parsed)) {
    const seed = BigInt(written);
    if (seed >= MIN_SEED && seed <= MAX_SEED) return String(seed);
  }
  throw new InputError(
    "INVALID_SEED",
    `${source}: seed is not one signed 64-bit integer. Pass the file as Ditto wrote it.`,
  );
}
