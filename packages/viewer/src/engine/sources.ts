import { InputError } from "@tallyproof/core";
import { ROOT_MARKERS } from "./archive.js";
import type { InputFile, InputSource } from "./input.js";
import type { PairInput } from "./pair.js";

export const JSON_FILE = /\.json(\.gz)?$/i;
/** Inside a folder only the name tells a ledger from a submission's data. */
const LEDGER_NAME = /(^|\/ledger)[^/]*\.jsonl$/;
const CODE_FILE = /\.([cm]?[jt]sx?|py|rs|go|java|kt|rb|php|cs|c|cc|cpp|swift|lua|sh)$/i;
const KIT_NAME = /(^|[^a-z])(starter|kit)([^a-z]|$)/i;

function isLoose({ name, files }: InputSource): boolean {
  return files.length === 1 && files[0]?.path === name;
}

/** All the files of a drop, each under a path of its own even if two folders share a name. */
export function filesOf(sources: readonly InputSource[]): InputFile[] {
  return sources.flatMap((source, place) => {
    const { name, files } = source;
    const twins = sources.slice(0, place).filter((each) => each.name === name).length;
    const top = twins > 0 ? `(${twins + 1}) ${name}` : name;
    return files.map((file) => ({ ...file, path: isLoose(source) ? top : `${top}/${file.path}` }));
  });
}

export function depthOf({ path }: InputFile): number {
  return path.split("/").length;
}

/** The first segments of the ledgers among `files`, the least deep first. */
export function ledgersAmong(files: readonly InputFile[]): InputFile[] {
  return files
    .filter(({ path }) => LEDGER_NAME.test(path))
    .sort((a, b) => depthOf(a) - depthOf(b) || a.path.length - b.path.length);
}

/** Whether it can be built, so that any run's files inside it are only its fixtures. */
export function isBuildable({ files }: InputSource): boolean {
  return files.some(({ path }) => ROOT_MARKERS.includes(path));
}

/** Two things that are no JSON can always be compared. Any other number must hold code. */
export function areSubmissions(sources: readonly InputSource[]): boolean {
  if (sources.length === 2) return !sources.some(({ name }) => JSON_FILE.test(name));
  const hasCode = (source: InputSource): boolean =>
    isBuildable(source) || source.files.some(({ path }) => CODE_FILE.test(path));
  return sources.length > 0 && sources.every(hasCode);
}

/**
 * Seats submissions that come together or one after the other. The kit is known by its name.
 *
 * @throws {@link InputError} `USAGE` for more than two submissions.
 */
export function seated(pair: PairInput, sources: readonly InputSource[]): PairInput {
  const kits = sources.filter((source) => !isLoose(source) && KIT_NAME.test(source.name));
  const starters = kits.length > 0 ? kits : pair.starters;
  const [first, second, third] = sources.filter((source) => !kits.includes(source));
  if (third) {
    const names = sources.map(({ name }) => name).join(", ");
    const message = `Only two submissions can be compared, and none of ${names} is named as a starter kit. Drop each in its place below.`;
    throw new InputError("USAGE", message);
  }
  if (!first) return { ...pair, starters };
  if (second || !pair.a === !pair.b) return { a: first, b: second, starters };
  return { a: pair.a ?? first, b: pair.b ?? first, starters };
}
