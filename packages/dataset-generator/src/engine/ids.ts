import { hashJson, type Random } from "@tallyproof/core";

const HEX_DIGITS = "0123456789abcdef";
const BYTES_A_DRAW = 6;
const VALUES_A_DRAW = 0x1_0000_0000_0000;
const CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ";

/** A version 4 UUID from the stream. It tells nothing of the seed, or of what it names. */
export function drawId(random: Random): string {
  const digits: number[] = [];
  while (digits.length < 32) {
    let value = Math.floor(random.next() * VALUES_A_DRAW);
    for (let count = 0; count < BYTES_A_DRAW; count++) {
      const byte = value & 0xff;
      digits.push(HEX_DIGITS.charCodeAt(byte >> 4), HEX_DIGITS.charCodeAt(byte & 0xf));
      value = (value - byte) / 256;
    }
  }
  return uuidOf(digits);
}

/** A version 4 UUID that depends on `names` alone, for a thing that several families may name. */
export function hashId(names: readonly string[]): string {
  return uuidOf(Array.from(hashJson(names), (digit) => digit.charCodeAt(0)));
}

/** A code such as `KT7Q4X`: letters and digits in turn, so that it reads as no word or number. */
export function drawCode(random: Random): string {
  const letter = (): string => CODE_LETTERS.charAt(random.int(0, CODE_LETTERS.length - 1));
  return `${letter()}${letter()}${random.int(2, 9)}${letter()}${random.int(2, 9)}${letter()}`;
}

const LAYOUT = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";

/** Takes character codes and builds the text at once, since joined pieces are slow to sort. */
function uuidOf(digits: readonly number[]): string {
  const codes: number[] = [];
  let used = 0;
  for (let place = 0; place < LAYOUT.length; place++) {
    const mark = LAYOUT[place];
    const digit = mark === "-" ? 0 : (digits[used++] ?? 0);
    if (mark === "x") codes.push(digit);
    else codes.push(mark === "y" ? "89ab".charCodeAt(digit % 4) : LAYOUT.charCodeAt(place));
  }
  return String.fromCharCode(...codes);
}
