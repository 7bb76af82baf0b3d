import { sha256, type SourceFile } from "@tallyproof/core";
import { countSigns, type Language, languagesOf } from "../lexer/languages.js";
import { cleanBytes } from "../lexer/lex.js";
import { isLicence } from "../licences.js";
import { isLockfile } from "../lockfiles.js";
import type { FileLexer, KnownFiles } from "../read-files.js";
import { unpack } from "./archives.js";
import { decodeNoise } from "./encodings.js";
import { openNotebook } from "./notebook.js";
import type { Findings, Piece } from "./piece.js";
import { search } from "./search.js";
import { Literals, scanQuotes } from "./strings.js";
import { brokenBytesIn, isBinary, isShuffled, textureOf } from "./texture.js";

// The bounds for one submission. What lies past them is opaque.
const MOST_LAYERS = 8;
const MOST_BYTES = 16_777_216;
const MOST_PIECES = 10_000;
/** A lockfile is full of digests, and the longest is shorter than this. */
const SHORTEST_LOCKFILE_RUN = 256;

/** Where a file was found. */
interface Place {
  readonly depth: number;
  /** The languages that its loader is likely to be in. */
  readonly hosts: readonly Language[];
}

const TOP: Place = { depth: 0, hosts: ["python", "javascript"] };

/** Reads the files of one submission together with all that they hold. */
export class Opener {
  private readonly room = { bytes: MOST_BYTES, pieces: MOST_PIECES };
  private readonly lexer: FileLexer;
  private readonly known: KnownFiles;

  constructor(lexer: FileLexer, known: KnownFiles) {
    this.lexer = lexer;
    this.known = known;
  }

  /** Reads a file as it was saved, and gives how many of its bytes are opaque. */
  read({ path, bytes: saved }: SourceFile, place: Place = TOP): number {
    const { members, rest } = unpack(saved, this.room);
    if (place.depth > 0 && members.length === 0 && isBinary(saved)) return saved.length;
    const bytes = cleanBytes(rest);
    const open = this.openerOf(path, place);
    const languages = this.languagesOf(path, bytes, place);
    const inCode = languages.filter((language) => language !== "text");
    const hosts = inCode.length > 0 ? inCode : place.hosts;
    const inMembers = open({ pieces: members, opaque: 0 }, hosts);
    const notebook = openNotebook(bytes);
    const inCells = notebook ? open({ pieces: notebook.cells, opaque: 0 }, hosts) : 0;
    const text = notebook?.rest ?? bytes;
    const opaque = languages.map((language) => {
      const literals = new Literals(text, language);
      if (language !== "text") {
        const tokens = this.lexer.read({ path, bytes: text }, language, literals);
        return open(search(text, literals.all(), tokens), hosts);
      }
      // What is left of a notebook is the same in all of them, and no evidence.
      if (!notebook && !isLicence(bytes)) this.lexer.read({ path, bytes }, language);
      scanQuotes(text, literals);
      return open(search(text, literals.all()), hosts);
    });
    if (place.depth > 0 && inCode.length > 0 && isShuffled(text)) return saved.length;
    // The worst reading counts, since a false sign of a language can make any one of them wrong.
    return inMembers + inCells + Math.max(...opaque);
  }

  /** Reads only the archives and long payloads of a lockfile. */
  readLockfile({ path, bytes }: SourceFile, place: Place = TOP): number {
    const { members, rest } = unpack(bytes, this.room);
    const text = cleanBytes(rest);
    const { pieces } = decodeNoise(text, SHORTEST_LOCKFILE_RUN);
    const found = { pieces: [...members, ...pieces], opaque: brokenBytesIn(text) };
    return this.openerOf(path, place)(found, place.hosts);
  }

  /** Makes the function that reads what is found in one file, each piece once. */
  private openerOf(
    path: string,
    { depth }: Place,
  ): (findings: Findings, hosts: readonly Language[]) => number {
    const opaqueByHash = new Map<string, number>();
    const timesNamed = new Map<string, number>();
    const open = ({ name, bytes, stored }: Piece, hosts: readonly Language[]): number => {
      const { room } = this;
      const fits = room.pieces > 0 && bytes.length <= room.bytes && depth < MOST_LAYERS;
      // Charged even if it is not read, since it has been decoded.
      room.pieces = Math.max(0, room.pieces - 1);
      room.bytes = Math.max(0, room.bytes - bytes.length);
      if (!fits) return stored;
      const hash = sha256(bytes);
      const seen = opaqueByHash.get(hash);
      if (seen !== undefined) return Math.min(stored, seen);
      const times = (timesNamed.get(name) ?? 0) + 1;
      timesNamed.set(name, times);
      const file = { path: `${path}!${times > 1 ? `${times}/` : ""}${name}`, bytes };
      const opaque = this.readPiece(file, { depth: depth + 1, hosts });
      opaqueByHash.set(hash, opaque);
      return Math.min(stored, opaque);
    };
    return ({ pieces, opaque }, hosts) =>
      pieces.reduce((total, piece) => total + open(piece, hosts), opaque);
  }

  private readPiece(file: SourceFile, place: Place): number {
    const bytes = cleanBytes(file.bytes);
    if (this.known.size > 0 && this.known.has(sha256(bytes))) return 0;
    return isLockfile(bytes) ? this.readLockfile(file, place) : this.read(file, place);
  }

  /** What was decoded has no name to go by, so code is read as it looks, or as its loader is. */
  private languagesOf(path: string, bytes: Uint8Array, { depth, hosts }: Place): Language[] {
    const [named = "text", ...shown] = languagesOf(path, bytes);
    if (depth === 0 || named !== "text" || textureOf(bytes) !== "code") return [named, ...shown];
    const votes = countSigns(bytes);
    const likely = [...new Set([...shown, ...hosts.filter((host) => votes.has(host))])];
    return likely.length > 0 ? likely : [...hosts];
  }
}
