import type { TaskCheck, TaskChecks } from "@tallyproof/patch-tasks";
import type { LeftOut } from "@tallyproof/patch-tasks/import";
import { table } from "../terminal/table.js";
import { oneLine, paragraphs, plural } from "../terminal/text.js";

/** What `tasks import` wrote. */
export interface ImportSummary {
  readonly imported: number;
  readonly out: string;
  readonly tasks: readonly {
    readonly id: string;
    readonly hash: string;
    readonly folder: string;
    readonly failToPass: number;
    readonly passToPass: number;
    readonly mustPass: number;
  }[];
  readonly leftOut: readonly LeftOut[];
}

export function importView({ imported, out, tasks, leftOut }: ImportSummary): string {
  const rows = tasks.map(({ id, failToPass, passToPass, mustPass }) => [
    id,
    ...[failToPass, passToPass, mustPass].map((count) => (count === 0 ? "-" : count)),
  ]);
  const omissions = leftOut.map(({ name, explanation }) => oneLine(`${name}: ${explanation}`));
  return paragraphs(
    imported > 0 && table(["Task", "Fail to pass", "Pass to pass", "Must pass"], rows),
    omissions.length > 0 && ["Left out:", ...omissions].join("\n  "),
    `Imported ${plural(imported, "task")} into ${oneLine(out)}.`,
  );
}

export function taskChecksView(
  { passed, total, tasks }: TaskChecks,
  leftOut: readonly LeftOut[],
): string {
  const rows = tasks.map(({ id, reason }) => [id, reason]);
  return paragraphs(
    table(["Task", "Result"], [...rows, ...leftOut.map(({ name, reason }) => [name, reason])]),
    ...tasks.filter((task) => !task.passed).map(refusal),
    `${passed} of ${plural(total + leftOut.length, "task")} passed the check.`,
  );
}

function refusal({ id, explanation, tests }: TaskCheck): string {
  const lines = [...`${id}: ${explanation}`.split("\n"), ...firstFew(tests)];
  return lines.map((line) => oneLine(line)).join("\n  ");
}

/** The start of a list of names, and how many more it has. */
export function firstFew(names: readonly string[]): string[] {
  const shown = names.slice(0, 5);
  return names.length > shown.length
    ? [...shown, `and ${names.length - shown.length} more`]
    : shown;
}
