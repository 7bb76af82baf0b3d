// Archives are found by content, wherever they start, and no checksum or directory is trusted: a
// loader of the miner's own need not look at them either.
import { decodeText } from "@tallyproof/core";
import { hasTextAt } from "../lexer/bytes.js";
import { inflate } from "./inflate.js";
import { joinBytes, type Piece } from "./piece.js";
import { isBinary } from "./texture.js";

/** One member of an archive. */
interface Entry {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly dataStart: number;
  readonly end: number;
}

type EntryReader = (file: Uint8Array, at: number, room: number) => Entry | undefined;

const TAR_BLOCK = 512;
/** How much of a file's start tells whether it is binary. */
const SAMPLE = 512;
const LONGEST_NAME = 200;
/** Chance makes shorter streams of data that was never compressed. */
const SHORTEST_BARE_STREAM = 64;

const littleEndian = (file: Uint8Array, at: number, size: number): number =>
  file.subarray(at, at + size).reduceRight((value, byte) => value * 256 + byte, 0);

function textAt(file: Uint8Array, at: number, size: number): string {
  const field = file.subarray(at, at + Math.min(size, LONGEST_NAME));
  return decodeText(field, { lossy: true }).replace(/\0[^]*/, "");
}

// RFC 1952.
const gzipEntry: EntryReader = (file, at, room) => {
  if (!hasTextAt(file, at, "\x1f\x8b\x08")) return undefined;
  const flags = file[at + 3] ?? 0;
  const afterText = (start: number): number => file.indexOf(0, start) + 1 || file.length;
  let dataStart = at + 10;
  if (flags & 4) dataStart += 2 + littleEndian(file, dataStart, 2);
  const name = flags & 8 ? textAt(file, dataStart, LONGEST_NAME) : "";
  if (flags & 8) dataStart = afterText(dataStart);
  if (flags & 16) dataStart = afterText(dataStart);
  if (flags & 2) dataStart += 2;
  const { bytes, end } = inflate(file, dataStart, room);
  return { name: name || "gzip", bytes, dataStart, end };
};

// PKWARE's APPNOTE, section 4.3.
const zipEntry: EntryReader = (file, at, room) => {
  const field = (offset: number, size = 2): number => littleEndian(file, at + offset, size);
  if (!hasTextAt(file, at, "PK\x03\x04")) return undefined;
  const dataStart = at + 30 + field(26) + field(28);
  const name = textAt(file, at + 30, field(26));
  if (field(8) === 8) return { name, dataStart, ...inflate(file, dataStart, room) };
  const end = dataStart + field(18, 4);
  if (end > file.length || end - dataStart > room) return undefined;
  return { name, bytes: file.subarray(dataStart, end), dataStart, end };
};

// POSIX ustar.
const tarEntry: EntryReader = (file, at, room) => {
  if (!hasTextAt(file, at + 257, "ustar")) return undefined;
  const size = Number.parseInt(textAt(file, at + 124, 12), 8);
  const dataStart = at + TAR_BLOCK;
  if (!(size >= 0 && size <= room)) return undefined;
  const bytes = file.subarray(dataStart, dataStart + size);
  return { name: textAt(file, at, 100), bytes, dataStart, end: dataStart + size };
};

/** zlib (RFC 1950), or DEFLATE with no header. Neither has a signature worth searching for. */
const bareEntry: EntryReader = (file, at, room) => {
  if (!isBinary(file.subarray(0, SAMPLE))) return undefined;
  const header = (file[at] ?? 0) * 256 + (file[at + 1] ?? 0);
  const isZlib = (header & 0x8f20) === 0x0800 && header % 31 === 0;
  const { bytes, end, isWhole } = inflate(file, isZlib ? at + 2 : at, room);
  if (bytes.length < SHORTEST_BARE_STREAM || !(isZlib || isWhole || bytes.length > 4 * end)) {
    return undefined;
  }
  return { name: "deflate", bytes, dataStart: at, end };
};

/** Where the next gzip or zip member may start. */
function nextRecord(file: Uint8Array, from: number): number {
  for (let at = from; at < file.length; at++) {
    const byte = file[at];
    if (byte === 0x1f || (byte === 0x50 && file[at + 1] === 0x4b)) return at;
  }
  return file.length;
}

/**
 * Takes the members of gzip, zip, tar and zlib data out of a file.
 *
 * @param room How many bytes and members they may have in all.
 * @returns Also the `rest`: what does not fit, and headers and padding, which could hold anything.
 */
export function unpack(
  file: Uint8Array,
  room: { readonly bytes: number; readonly pieces: number },
): { readonly members: Piece[]; readonly rest: Uint8Array } {
  const members: Piece[] = [];
  const kept: Uint8Array[] = [];
  let [bytesLeft, keptFrom] = [room.bytes, 0];
  const isTar = hasTextAt(file, 257, "ustar");
  for (let at = 0; at < file.length && members.length < room.pieces;) {
    const entry = isTar
      ? tarEntry(file, at, bytesLeft)
      : (gzipEntry(file, at, bytesLeft) ??
        zipEntry(file, at, bytesLeft) ??
        (at === 0 ? bareEntry(file, at, bytesLeft) : undefined));
    if (entry) {
      const { name, bytes, dataStart, end } = entry;
      // A stream far longer than what it yields carries something else, and stays to be counted.
      kept.push(file.subarray(keptFrom, end - dataStart > 2 * bytes.length ? end : dataStart));
      if (bytes.length > 0) members.push({ name, bytes, stored: end - dataStart });
      bytesLeft -= bytes.length;
      keptFrom = end;
    }
    const from = Math.max(keptFrom, at + 1);
    at = isTar ? Math.ceil(from / TAR_BLOCK) * TAR_BLOCK : nextRecord(file, from);
  }
  if (members.length === 0) return { members, rest: file };
  return { members, rest: joinBytes([...kept, file.subarray(keptFrom)]) };
}
