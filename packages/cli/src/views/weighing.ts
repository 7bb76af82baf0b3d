import type {
  CrownChallenge,
  Exclusion,
  PayloadResult,
  Payout,
  Warning,
  Weighing,
} from "@tallyproof/incentive";
import { table } from "../terminal/table.js";
import { oneLine, paragraphs, percent, plural } from "../terminal/text.js";
import { figure } from "./figures.js";

/** Whom a weighing pays, and why the others get nothing. Long lists are cut to `limit` rows. */
export function weighingView(weighing: Weighing, limit = Infinity): string {
  const { mechanism, champion, payouts, excluded, challenges, burn, warnings } = weighing;
  const crown = champion ? ` The champion is ${oneLine(champion.hotkey)}.` : "";
  const headline =
    weighing.outcome === "paid"
      ? `${mechanism} pays ${payouts.length} of ${plural(payouts.length + excluded.length, "entry", "entries")}.${crown}`
      : `Nobody is eligible under ${mechanism}.`;
  return paragraphs(
    headline,
    payoutsView(payouts),
    burn &&
      burn.weight > 0 &&
      `${percent(burn.weight)} is burned, through ${oneLine(burn.hotkey)}.`,
    challengesView(challenges, limit),
    exclusionsView(excluded, limit),
    ...warnings.map(warningView),
  );
}

/** The entry's column is left out where it would only repeat the hotkey. */
function minerTable<Item extends Exclusion>(
  items: readonly Item[],
  header: readonly string[],
  cellsOf: (item: Item) => string[],
): string {
  const skip = items.every(({ id, hotkey }) => id === hotkey) ? 1 : 0;
  const rows = items.map((item) =>
    [item.id, item.hotkey, figure(item.score), ...cellsOf(item)].slice(skip),
  );
  return table(["entry", "hotkey", "score", ...header].slice(skip), rows);
}

export function payoutsView(payouts: readonly Payout[]): string | false {
  return (
    payouts.length > 0 &&
    minerTable(payouts, ["weight", "why"], ({ weight, message }) => [
      `${(100 * weight).toFixed(2)}%`,
      message,
    ])
  );
}

export function exclusionsView(excluded: readonly Exclusion[], limit = Infinity): string | false {
  const best = excluded.toSorted((a, b) => b.score - a.score).slice(0, limit);
  const rows = minerTable(best, ["reason", "why"], ({ reason, message }) => [reason, message]);
  return excluded.length > 0 && `${title("Not paid", "best", excluded.length, limit)}\n${rows}`;
}

export function challengesView(
  challenges: readonly CrownChallenge[],
  limit = Infinity,
): string | false {
  const rows = challenges
    .slice(-limit)
    .map(({ challenger, holder, score, holderScore, band, basis, won }) => {
      const lead = score - holderScore;
      return [
        challenger,
        holder,
        (lead > 0 ? "+" : "") + figure(lead),
        figure(band),
        basis,
        won ? "won" : "lost",
      ];
    });
  const header = ["challenger", "against", "lead", "band", "set by", "result"];
  return (
    challenges.length > 0 &&
    `${title("Challenges", "last", challenges.length, limit)}\n${table(header, rows)}`
  );
}

function title(name: string, which: string, count: number, limit: number): string {
  return count > limit ? `${name} (the ${which} ${limit} of ${count}; --all shows the rest)` : name;
}

export function warningView({ message }: Warning): string {
  return `Warning: ${oneLine(message)}`;
}

/** What would be set on the chain, or why it would be refused. */
export function payloadView(result: PayloadResult): string {
  const dropped = result.dropped.map(
    ({ hotkey, reason }) => `Not sent: ${oneLine(hotkey)} (${reason}).`,
  );
  const verdict =
    result.status === "ready"
      ? `For set_weights: ${JSON.stringify(result.payload)}`
      : `There is no payload (${result.reason}). ${result.message}`;
  return [...dropped, verdict].join("\n");
}
