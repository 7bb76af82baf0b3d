import { decodeText, type SourceFile } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import { decodedFiles, type LineRange, type MatchedRegion } from "@tallyproof/similarity";
import type { CheckedPair, PairResult, PoolResult } from "../similarity/check.js";
import type { Side } from "../similarity/sources.js";
import { facts, table } from "../terminal/table.js";
import { oneLine, paragraphs, percent, plural } from "../terminal/text.js";

const REGIONS_SHOWN = 5;
const LINES_SHOWN = 8;
const MEMBERS_SHOWN = 10;
const COLUMN_WIDTH = 52;
const KIT_HINT =
  "Nothing was subtracted. If the match is a starter kit or a bundled library, name it with --starter or --library.";

/** The score, the verdict, and the longest matched regions side by side. */
export function pairView(pair: CheckedPair): string {
  const { regions, score, comparison, leftOut } = pair.result;
  const rows: [string, string][] = [
    ["A", pair.a.path],
    ["B", pair.b.path],
    ["Score", score?.toFixed(3) ?? "none"],
    ["Verdict", verdictOf(pair.result)],
    ["Algorithm", String(pair.result.algorithmVersion)],
  ];
  if (comparison.kind === "measured") {
    const { aInB, bInA } = comparison.containment;
    rows.push(["Shared", `${percent(aInB)} of A is in B; ${percent(bInA)} of B is in A`]);
  }
  if (leftOut.a.length > 0) rows.push(["Left out of A", countsByReason(leftOut.a)]);
  if (leftOut.b.length > 0) rows.push(["Left out of B", countsByReason(leftOut.b)]);
  rows.push(...opaqueRows("A", pair.a), ...opaqueRows("B", pair.b));
  const [a, b] = [shownFiles(pair.a), shownFiles(pair.b)];
  const hidden = regions.length - REGIONS_SHOWN;
  const mayBeKit = pair.result.verdict === "too-similar" && pair.a.fingerprint.kitHash === null;
  return paragraphs(
    facts(rows),
    ...regions.slice(0, REGIONS_SHOWN).map((region) => regionView(region, a, b)),
    hidden > 0 && `${plural(hidden, "shorter region")} not shown; --json lists all.`,
    mayBeKit && KIT_HINT,
  );
}

/** The closest members of a pool, then the closest one in full. */
export function poolView({ matches, skipped }: PoolResult, closest?: CheckedPair): string {
  const rows = matches
    .slice(0, MEMBERS_SHOWN)
    .map(({ path, score, verdict }) => [path, score?.toFixed(3) ?? "-", verdict]);
  return paragraphs(
    `Compared with ${plural(matches.length, "submission")}.`,
    rows.length > 0 && table(["Closest", "Score", "Verdict"], rows),
    skipped.map(({ message }) => `Skipped: ${oneLine(message)}`).join("\n"),
    closest && pairView(closest),
  );
}

function verdictOf({ verdict, threshold, comparison }: PairResult): string {
  if (verdict === "distinct") return `distinct: not above ${threshold}`;
  if (comparison.kind === "failed") return `not compared: ${comparison.reason}`;
  if (comparison.exactDuplicate) return "too similar: an exact duplicate";
  if (comparison.kind === "measured") return `too similar: above ${threshold}`;
  const who = { a: "A has", b: "B has", both: "both have" }[comparison.side];
  return `too little evidence: ${who} next to no code to compare`;
}

function opaqueRows(name: string, { fingerprint: { legibility } }: Side): [string, string][] {
  const [worst] = legibility?.opaqueFiles ?? [];
  if (!legibility || !worst) return [];
  const { opaqueShare, opaqueBytes, ownTokens } = legibility;
  const amounts = `${plural(opaqueBytes, "byte")} beside ${plural(ownTokens, "token")} of its own code`;
  return [
    [`Unread in ${name}`, `${percent(opaqueShare)}: ${amounts}, most in ${oneLine(worst.path)}`],
  ];
}

/** The files that a region can point into. */
function shownFiles({ files, fingerprint }: Side): readonly SourceFile[] {
  return fingerprint.legibility ? [...files, ...decodedFiles(files)] : files;
}

function countsByReason(files: Side["leftOut"]): string {
  const groups = [...groupBy(files, ({ reason }) => reason)];
  return groups.map(([reason, group]) => `${group.length} ${reason}`).join(", ");
}

function regionView(
  region: MatchedRegion,
  a: readonly SourceFile[],
  b: readonly SourceFile[],
): string {
  const [left, right] = [columnOf(region.a, a), columnOf(region.b, b)];
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
    `${(left[row] ?? "").padEnd(COLUMN_WIDTH)} │ ${right[row] ?? ""}`.trimEnd(),
  ).join("\n");
}

/** A heading, then the first lines of the range that are not blank. */
function columnOf({ path, startLine, endLine }: LineRange, files: readonly SourceFile[]): string[] {
  const bytes = files.find((file) => file.path === path)?.bytes ?? "";
  const lines = decodeText(bytes, { lossy: true })
    .split(/\r\n?|\n/, endLine)
    .slice(startLine - 1)
    .map((text, index) => ({ text, number: startLine + index }))
    .filter(({ text }) => text.trim() !== "");
  const shown = lines
    .slice(0, LINES_SHOWN)
    .map(({ text, number }) => `${String(number).padStart(5)}  ${oneLine(text, COLUMN_WIDTH - 7)}`);
  const heading = oneLine(`${path}:${startLine}-${endLine}`).slice(-COLUMN_WIDTH);
  return [heading, ...shown, ...(lines.length > LINES_SHOWN ? ["       …"] : [])];
}
