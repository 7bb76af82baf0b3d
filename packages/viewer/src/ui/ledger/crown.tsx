import type { CrownChallenge } from "@tallyproof/incentive";
import type { LedgerSummary } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { JSX } from "preact";
import type { Reign } from "../../engine/board.js";
import { counted, figure, roundSpan } from "../../wording.js";
import { Icon } from "../parts/icon.js";
import { Card } from "../parts/layout.js";
import { usePaging } from "../parts/paging.js";
import { Text } from "../parts/text.js";
import { hrefOf } from "../route.js";

const PAGE = 4;

function Name({ id, summary }: { id: string; summary: LedgerSummary }): JSX.Element {
  const name = summary.submissions.find((submission) => submission.id === id)?.name;
  return (
    <a href={hrefOf("submission", id)}>
      <Text of={name ?? shortId(id)} />
    </a>
  );
}

interface ChallengeProps {
  readonly challenge: CrownChallenge;
  readonly summary: LedgerSummary;
}

function marginOf({ score, holderScore, band }: CrownChallenge): string {
  const side = score < holderScore ? "behind" : "ahead";
  return `${figure(Math.abs(score - holderScore))} ${side}, with a band of ${figure(band)}`;
}

/** One try at the crown, as a sentence about the challenger. */
export function Challenge({ challenge, summary }: ChallengeProps): JSX.Element {
  return (
    <>
      {challenge.won ? "Beat" : "Did not beat"} <Name id={challenge.holder} summary={summary} />:{" "}
      {marginOf(challenge)}.
    </>
  );
}

function ReignItem({ reign, summary }: { reign: Reign; summary: LedgerSummary }): JSX.Element {
  const { champion } = reign;
  const { challenges } = summary.weighing;
  const victory = challenges.find(({ challenger, won }) => won && challenger === champion);
  const defences = challenges.filter(({ holder, won }) => !won && holder === champion);
  const [closest] = defences.toSorted((a, b) => b.score - b.band - (a.score - a.band));
  return (
    <li>
      <Icon name="crown" />
      <p>
        <strong>{champion === null ? "Nobody" : <Name id={champion} summary={summary} />}</strong>
        <span class="muted">{roundSpan(reign)}</span>
      </p>
      {victory && (
        <p class="muted">
          <Challenge challenge={victory} summary={summary} />
        </p>
      )}
      {closest && (
        <p class="muted">
          Held off {counted(defences.length, "challenger")}. The closest was{" "}
          <Name id={closest.challenger} summary={summary} />: {marginOf(closest)}.
        </p>
      )}
    </li>
  );
}

interface CrownProps {
  readonly reigns: readonly Reign[];
  readonly summary: LedgerSummary;
}

export function Crown({ reigns, summary }: CrownProps): JSX.Element {
  const [shown, more] = usePaging("reigns", reigns.toReversed(), PAGE);
  return (
    <Card title="The crown's history" aside={<span class="muted">Latest first</span>}>
      <ol class="reigns">
        {shown.map((reign) => (
          <ReignItem key={reign.from} reign={reign} summary={summary} />
        ))}
      </ol>
      {reigns.length === 0 && <p class="empty">No round has closed yet.</p>}
      {more}
    </Card>
  );
}
