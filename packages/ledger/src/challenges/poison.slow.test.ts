import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

// Each input is made in the process that refuses it, as bytes outside its heap.
const program = `
import { transcriptFormat } from "@tallyproof/core";
import { bundleFormat, readLog } from "@tallyproof/ledger";
import { decodeEvidence } from "@tallyproof/ledger/internal";
const [reader, start, piece, count, end] = process.argv.slice(1);
const numbered = () => Array.from({ length: Number(count) }, (_, at) => piece.replace("#", at)).join("");
const middle = piece.includes("#") ? Buffer.from(numbered()) : Buffer.alloc(piece.length * count, piece);
const bytes = Buffer.concat([Buffer.from(start), middle, Buffer.from(end)]);
try {
  if (reader === "evidence") transcriptFormat.validate(decodeEvidence({ evidence: "public" }, bytes));
  else if (reader === "bundle") bundleFormat.parse(bytes);
  else throw readLog(bytes).error;
} catch (error) {
  console.log(error.code);
}`;

const header = (format) => `{"format":"tallyproof/${format}","formatVersion":1,`;
const transcript = `${header("transcript")}"seed":"1","size":"full","generatorVersion":2,"datasetHash":"${"0".repeat(64)}",`;
const [cases, scores] = [`${transcript}"cases":[`, `${header("bundle")}"scores":[`];
const late = '{"caseId":"","observedCalls":[],"latencyMs":-1},';

test.each([
  ["evidence", cases, "{},", 6_000_000, "{}]}", "TOO_LARGE"],
  ["evidence", cases, "{},", 1_300_000, "{}]}", "INVALID_FIELD"],
  ["evidence", cases, '{"#":0},', 990_000, "{}]}", "INVALID_FIELD"],
  ["evidence", cases, late, 390_000, "{}]}", "INVALID_FIELD"],
  ["evidence", `${cases}],"modelRefusals":{`, '"#":-1,', 120_000, '"":0}}', "INVALID_FIELD"],
  ["evidence", `${cases}],"modelRefusals":{`, '"#":-1,', 1_000_000, '"":0}}', "TOO_LARGE"],
  ["evidence", cases, "[", 1_900_000, "", "CUT_OFF"],
  ["evidence", `${cases}"`, "x", 268_000_000, '"]}', "TOO_LARGE"],
  ["bundle", scores, "{},", 1_500_000, "{}]}", "TOO_LARGE"],
  ["bundle", scores, "{},", 160_000, "{}]}", "INVALID_FIELD"],
  ["bundle", `${scores}{"evidence":"€`, "x", 100_000_000, '"}]}', "INVALID_FIELD"],
  ["ledger", "[", "{},", 5_000_000, "{}]\n", "TOO_LARGE"],
])(
  "hostile %s is refused within a heap of 512 MB: %#",
  (reader, start, piece, count, end, code) => {
    const node = ["--max-old-space-size=512", "--input-type=module", "--eval", program];
    const options = { cwd: import.meta.dirname, encoding: "utf8" };
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [...node, reader, start, piece, `${count}`, end],
      options,
    );
    expect(stdout.trim(), stderr.slice(0, 500)).toBe(code);
  },
);
