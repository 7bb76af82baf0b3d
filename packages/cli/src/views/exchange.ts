import type { HarnessResponse } from "@tallyproof/core";
import type { Ruling } from "@tallyproof/study";
import { facts } from "../terminal/table.js";
import { oneLine } from "../terminal/text.js";

/** A harness may answer with megabytes. `--json` has all of it. */
const MAX_SHOWN = 300;

/** What was asked and said in one case. */
export interface Exchange {
  readonly question: string;
  readonly expected?: string | undefined;
  readonly response?: HarnessResponse | undefined;
}

/** One case under a heading, with what each named set of rules made of it. */
export function exchangeView(
  heading: string,
  { question, expected, response }: Exchange,
  rulings: readonly (readonly [rules: string, ruling: Ruling])[],
): string {
  const rows: (readonly [string, string | undefined])[] = [
    ["Question", question],
    ["Key", expected],
    ["Response", response?.text.trim() ? response.text : "(none)"],
    ["Bare answer", response?.answer],
    ...rulings.map(
      ([rules, { score, reason, explanation }]) =>
        [rules, `${Number(score.toFixed(3))} (${reason}): ${explanation}`] as const,
    ),
  ];
  const filled = rows.flatMap(([label, value]) =>
    value ? [[`  ${label}`, oneLine(value, MAX_SHOWN)] as const] : [],
  );
  return `${oneLine(heading)}\n${facts(filled)}`;
}
