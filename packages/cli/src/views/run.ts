import type { Transcript } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import type { RunEvent } from "@tallyproof/runner";
import { oneLine, plural } from "../terminal/text.js";

const LOG_LINES = 15;

/** The end of a stranger's output, marked so that no line of it can pass for ours. */
export function logView(log = ""): string | undefined {
  if (log.trim() === "") return undefined;
  const lines = log.trimEnd().split("\n").slice(-LOG_LINES);
  return lines.map((line) => `  | ${oneLine(line, 200)}`).join("\n");
}

export function eventView({ message, logs }: RunEvent): string {
  return [oneLine(message), logView(logs)].filter(Boolean).join("\n");
}

/** One line for each way in which cases failed or model requests were refused. */
export function troubleView({ cases, modelRefusals = {} }: Transcript): string[] {
  const failures = cases.flatMap(({ failure }) => failure ?? []);
  const lost = [...groupBy(failures, ({ code }) => code)].map(
    ([code, alike]) =>
      `${plural(alike.length, "case")} scored 0 as ${code}. ${oneLine(alike[0].message)}`,
  );
  const refused = Object.entries(modelRefusals).map(
    ([code, count]) => `The gateway refused ${plural(count, "model request")} as ${code}.`,
  );
  return [...lost, ...refused];
}
