import type { LedgerSummary } from "@tallyproof/ledger";
import type { JSX } from "preact";
import type { Board, Scored } from "../../engine/board.js";
import { counted, figure } from "../../wording.js";
import { visible } from "../parts/excerpt.js";
import { Card } from "../parts/layout.js";
import { hrefOf } from "../route.js";
import { axisFor } from "./axis.js";

const MAX_DOTS = 1000;
const MAX_ROUND_TICKS = 6;

/** A level of the crown's line. It ends where round `until` begins. */
interface Level extends Scored {
  readonly until: number;
}

/** Each reign, cut wherever its champion was scored again. */
function crownLevels({ reigns, scores }: Board, firstRound: number): Level[] {
  return reigns
    .filter(({ to }) => to >= firstRound)
    .flatMap(({ champion, from, to }) =>
      scores
        .filter(({ id }) => id === champion)
        .map((scored, place, all) => ({
          ...scored,
          round: Math.max(scored.round, from, firstRound),
          until: Math.min(all[place + 1]?.round ?? Infinity, to + 1),
        })),
    )
    .filter(({ round, until }) => round < until);
}

interface ChartProps {
  readonly board: Board;
  readonly summary: LedgerSummary;
}

/** Every final score by its round, under the line of whoever held the crown. */
export function HistoryChart({ board, summary }: ChartProps): JSX.Element | null {
  const dots = board.scores.slice(-MAX_DOTS);
  const first = dots[0]?.round;
  if (first === undefined || first === summary.round) return null;
  const levels = crownLevels(board, first);
  const axis = axisFor([...dots, ...levels].map(({ score }) => score));
  const rounds = summary.round - first + 1;
  const x = (round: number): string => `${((round - first) / rounds) * 100}%`;
  const y = (score: number): string => `${100 - axis.at(score)}%`;
  const step = Math.ceil(rounds / MAX_ROUND_TICKS);
  const ticks = Array.from({ length: Math.ceil(rounds / step) }, (_, at) => first + at * step);
  const names = new Map(summary.submissions.map(({ id, name }) => [id, name]));
  const crowned = new Set(board.reigns.map(({ champion }) => champion));
  const aside = (
    <div class="row">
      <span class="legend scored">
        {dots.length < board.scores.length ? `The latest ${counted(MAX_DOTS, "score")}` : "A score"}
      </span>
      <span class="legend reign">The champion</span>
    </div>
  );
  return (
    <Card title="Scores by round" aside={aside}>
      <div class="history">
        <svg role="img" aria-label="A chart of the standings and of the crown's history">
          {axis.ticks.map((tick) => (
            <g key={tick}>
              <line class="grid" x1="0" x2="100%" y1={y(tick)} y2={y(tick)} />
              <text class="level" x="-8" y={y(tick)} dy="4">
                {figure(tick, axis.decimals)}
              </text>
            </g>
          ))}
          {ticks.map((round) => (
            <text key={round} class="round" x={x(round + 0.5)} y="100%" dy="22">
              {round}
            </text>
          ))}
          {levels.map(({ round, until, score }, at) => {
            const next = levels[at + 1];
            const end = { x2: x(until), y1: y(score) };
            return (
              <g key={round} class="reign">
                <line x1={x(round)} y2={y(score)} {...end} />
                {next?.round === until && <line x1={x(until)} y2={y(next.score)} {...end} />}
              </g>
            );
          })}
          {dots.map(({ id, round, score }) => (
            // The standings have the same links, where the keyboard can reach them.
            <a key={`${id} ${round}`} href={hrefOf("submission", id)} tabindex={-1}>
              <circle
                class={crowned.has(id) ? "crowned" : ""}
                cx={x(round + 0.5)}
                cy={y(score)}
                r="5"
              >
                <title>{`${visible(names.get(id) ?? id)}: ${figure(score)} in round ${round}`}</title>
              </circle>
            </a>
          ))}
        </svg>
      </div>
    </Card>
  );
}
