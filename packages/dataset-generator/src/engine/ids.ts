import { hashJson, type Random } from "@tallyproof/core";

const HEX_PAIRS = /* @__PURE__ */ Array.from({ length: 256 }, (_, byte) =>
  byte.toString(16).padStart(2, "0"),
);
const BYTES_A_DRAW = 6;
const VALUES_A_DRAW = 0x1_0000_0000_0000;
const CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ";

/** A version 4 UUID from the stream. It tells nothing of the seed, or of what it names. */
export function drawId(random: Random): string {
  return uuidOf(drawHex(random) + drawHex(random) + drawHex(random));
}

/** A version 4 UUID that depends on `names` alone, for a thing that several families may name. */
export function hashId(names: readonly string[]): string {
  return uuidOf(hashJson(names));
}

/** A code such as `KT7Q4X`: letters and digits in turn, so that it reads as no word or number. */
export function drawCode(random: Random): string {
  const letter = (): string => CODE_LETTERS.charAt(random.int(0, CODE_LETTERS.length - 1));
  return `${letter()}${letter()}${random.int(2, 9)}${letter()}${random.int(2, 9)}${letter()}`;
}

function drawHex(random: Random): string {
  let value = Math.floor(random.next() * VALUES_A_DRAW);
  let hex = "";
  for (let count = 0; count < BYTES_A_DRAW; count++) {
    const rest = Math.floor(value / 256);
    hex += HEX_PAIRS[value - rest * 256] ?? "";
    value = rest;
  }
  return hex;
}

function uuidOf(hex: string): string {
  const variant = "89ab".charAt(hex.charCodeAt(16) % 4);
  const middle = `${hex.slice(8, 12)}-4${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}`;
  return `${hex.slice(0, 8)}-${middle}-${hex.slice(20, 32)}`;
}
