import {
  countOf,
  cutOff,
  failedAsWhole,
  heldToTotals,
  logLines,
  miscounted,
  type TestReport,
  type TestResult,
  type TestStatus,
  unreadable,
} from "./test-report.js";

/** The points seen so far at one depth. Subtests come before the point that sums them up. */
interface Level {
  readonly tests: TestResult[];
  points: number;
}

const POINT = /^(not )?ok(?: \d+)?(?: -)?(?: |$)(.*)$/;
const DIRECTIVE = /(?:^| )# ?(skip|todo)/i;
const PLAN = /^1\.\.(\d+)(?: |$)/;
const FAILURES = /^# fail +(\d+)$/;
const INDENT = 4;
const MAX_DEPTH = 32;

/** Reads TAP 13 or 14. A subtest is named `parent > child`, and also answers to its own name. */
export function parseTap(log: string): TestReport {
  const top: Level = { tests: [], points: 0 };
  const levels: (Level | undefined)[] = [top];
  let planned: number | undefined;
  let failed = 0;
  for (const { depth, text } of statements(log)) {
    if (text.startsWith("Bail out!")) return cutOff(top.tests, "The runner bailed out.");
    const plan = depth === 0 ? PLAN.exec(text) : null;
    if (plan) planned = (planned ?? 0) + Number(plan[1]);
    if (depth === 0) failed += Number(FAILURES.exec(text)?.[1] ?? 0);
    const point = POINT.exec(text);
    if (!point) continue;
    if (depth > MAX_DEPTH) return unreadable(`Subtests nest more than ${MAX_DEPTH} deep.`);
    const subtests = levels.splice(depth + 1)[0]?.tests ?? [];
    addPoint((levels[depth] ??= { tests: [], points: 0 }), point, subtests);
  }
  const { tests, points } = top;
  if (levels.length > 1 || points < (planned ?? 0) || (planned === undefined && points > 0)) {
    return cutOff(tests, "The log ends before its plan is met.");
  }
  if (points > (planned ?? 0)) return miscounted(tests, `${points} tests`, planned ?? 0);
  // Runners differ on whether a TODO that fails is a failure.
  return heldToTotals(tests, { failed }, tests.length - countOf(tests, "passed"));
}

/** The lines outside YAML blocks, where a failure's message may say anything. */
function* statements(log: string): Generator<{ depth: number; text: string }> {
  let blockIndent: number | undefined;
  for (const line of logLines(log)) {
    const text = line.trimStart();
    const indent = line.length - text.length;
    if (blockIndent !== undefined && (text === "" || indent >= blockIndent)) {
      if (text === "..." && indent === blockIndent) blockIndent = undefined;
      continue;
    }
    blockIndent = text === "---" && indent > 0 ? indent : undefined;
    if (indent % INDENT === 0) yield { depth: indent / INDENT, text };
  }
}

function addPoint(level: Level, point: RegExpExecArray, subtests: readonly TestResult[]): void {
  const [, not, description = ""] = point;
  const directive = DIRECTIVE.exec(description);
  const title = description.slice(0, directive?.index).replace(/\\([#\\])/g, "$1");
  level.points++;
  const name = title === "" ? String(level.points) : title;
  const status = statusOf(not === undefined, directive?.[1]?.toLowerCase());
  const isBroken = status === "failed" && countOf(subtests, "failed") === 0;
  for (const test of isBroken ? failedAsWhole(subtests) : subtests) {
    level.tests.push({ ...test, name: `${name} > ${test.name}` });
  }
  level.tests.push({ name, aliases: [name], status });
}

function statusOf(ok: boolean, directive: string | undefined): TestStatus {
  if (!ok) return directive === "todo" ? "expected-failure" : "failed";
  // A test that is only planned is "ok" too, so a TODO is never a pass.
  return directive === undefined ? "passed" : "skipped";
}
