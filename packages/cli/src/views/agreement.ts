import type { LabelAgreement, AgreementChange, JudgedLabel, Tally } from "@tallyproof/study";
import { facts, table } from "../terminal/table.js";
import { paragraphs, percent, plural } from "../terminal/text.js";
import { exchangeView } from "./exchange.js";

/** A ruleset measured against a file of labels, and against another ruleset if one was named. */
export interface LabelStudy extends LabelAgreement {
  readonly ruleset: { readonly id: string; readonly hash: string };
  readonly baseline?: Tally & AgreementChange & Pick<LabelStudy, "ruleset">;
}

function disagreementView(label: JudgedLabel, rules: string): string {
  const { id, tag, correct, response, verdict } = label;
  const mistake = correct ? "Right answer rejected" : "Wrong answer accepted";
  const exchange = { question: label.case.question, expected: label.case.key.expected, response };
  return exchangeView(`${mistake}: ${id}${tag ? ` (${tag})` : ""}`, exchange, [[rules, verdict]]);
}

function tallyRow(name: string, tally: Tally): (string | number)[] {
  const { total, agreed, agreement, wrongAccepted, rightRejected } = tally;
  return [name, total, agreed, percent(agreement), wrongAccepted, rightRejected];
}

function changeView({ fixed, broken, pValue }: AgreementChange): string {
  const listed = (ids: readonly string[]): string =>
    plural(ids.length, "answer") + (ids.length > 0 ? `: ${ids.join(", ")}` : "");
  return facts([
    ["Fixed", listed(fixed)],
    ["Broken", listed(broken)],
    ["By chance", `equally good rules split this unevenly with probability ${pValue}`],
  ]);
}

/** Each disagreement with the labels, and then the counts. */
export function agreementView(study: LabelStudy): string {
  const { ruleset, baseline, tags, disagreements } = study;
  const columns = ["Answers", "Agree", "Share", "Wrong accepted", "Right rejected"];
  const sides = baseline ? [baseline, study] : [study];
  return paragraphs(
    disagreements.map((label) => disagreementView(label, ruleset.id)).join("\n\n"),
    tags.length > 1 &&
      table(
        ["Tag", ...columns],
        tags.map((each) => tallyRow(each.tag, each)),
      ),
    table(
      ["Ruleset", ...columns],
      sides.map((side) => tallyRow(side.ruleset.id, side)),
    ),
    baseline && changeView(baseline),
  );
}
