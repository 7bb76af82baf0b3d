import { parseJson } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import type { LedgerRecord } from "../records/record.js";
import { ledgerRecordFormat } from "../records/record-format.js";
import { segmentPath } from "../records/segment.js";
import { linesOf } from "./lines.js";
import type { LedgerFolder } from "./read-segments.js";

/**
 * The score record with this index, looking back from `lastSegment`. Its place in the chain is not
 * checked, so the caller must compare it with what it knows.
 */
export async function findScoreRecord(
  folder: LedgerFolder,
  index: number,
  lastSegment: number,
): Promise<LedgerRecord<"score"> | undefined> {
  for (let segment = lastSegment; segment >= 1; segment--) {
    const name = segmentPath(segment);
    for await (const { text } of linesOf((await folder.open(name)) ?? [], 0, name)) {
      const line = parseJson(text, name);
      if (!isRecord(line) || !(Number(line.index) <= index)) break;
      if (line.index !== index) continue;
      const record = ledgerRecordFormat.validate(line, name);
      return record.type === "score" ? record : undefined;
    }
  }
  return undefined;
}
