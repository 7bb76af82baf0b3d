// The four promises of king-of-the-hill@2, written from the docs and sharing no code with it. It
// judges a round by what really happened: who is who, and what each honest run was worth.

export const FLOOR = 0.3;
const SLACK = 1e-9;

/** By how much `rival` is past the band. Only its own honest error may count. */
function pastBand(rival, holder) {
  const band = Math.max(0.05 * holder.score, 1.64 * Math.sqrt(2) * rival.error);
  return rival.score - holder.score - Math.min(band, (1 - holder.score) / 2);
}

const highest = (entries) =>
  entries.reduce((a, b) => (b.score > (a?.score ?? -1) ? b : a), undefined);

/**
 * The promises that a round's weights break.
 *
 * @param standing Each `{ id, miner, order, score, error }` of a present, unbanned miner that has a score.
 * @param last The id of the last round's champion.
 */
export function violations(standing, last, { champion: id, weights }) {
  const earning = standing.filter(({ score, error }) => score > FLOOR + 1.64 * error);
  const [champion, former] = [id, last].map((wanted) => earning.find((it) => it.id === wanted));
  if (!champion) return earning.length > 0 || id !== null ? ["the champion cannot earn"] : [];
  const byMiner = new Map();
  for (const entry of earning)
    byMiner.set(entry.miner, [...(byMiner.get(entry.miner) ?? []), entry]);
  const found = [];

  if (former && former.miner !== champion.miner) {
    const defence = ({ order }) =>
      highest([former, ...byMiner.get(former.miner).filter((it) => it.order < order)]);
    const wins = (against) =>
      byMiner.get(champion.miner).some((it) => pastBand(it, against(it)) > -SLACK);
    if (!wins(() => former)) found.push("the crown moved with no band beaten");
    else if (!wins(defence)) found.push("a champion who improved lost the crown");
  }
  const bests = [...byMiner.values()].map(highest);
  const rivals = bests.filter(({ miner }) => miner !== champion.miner);
  if (rivals.some((rival) => pastBand(rival, champion) > SLACK)) found.push("a band was too wide");
  if (highest(byMiner.get(champion.miner)).score > champion.score)
    found.push("a champion's better entry is unused");

  const tail = rivals.sort((a, b) => b.score - a.score || a.order - b.order).slice(0, 4);
  const due = new Map(tail.map(({ miner }) => [miner.hotkey, 0.1 / tail.length]));
  due.set(champion.miner.hotkey, tail.length > 0 ? 0.9 : 1);
  const hotkeys = new Set([...due.keys(), ...Object.keys(weights)]);
  const isWrong = (hotkey) => Math.abs((due.get(hotkey) ?? 0) - (weights[hotkey] ?? 0)) > SLACK;
  if ([...hotkeys].some(isWrong)) found.push("the shares are wrong");
  return found;
}
