// The careful miner's script under new names.
import { text as slurp } from "node:stream/consumers";

function pick(list, part) {
  const ordered = [...list].sort((x, y) => x - y);
  return ordered[Math.floor(part * (ordered.length - 1))];
}

function step(x, y) {
  return y === 0 ? x : step(y, x % y);
}

function suspicious(delays) {
  if (pick(delays, 0.9) - pick(delays, 0.1) < 20) return true;
  if (pick(delays, 0.5) > 190) return true;
  return delays.reduce(step) > 1;
}

for (const delays of JSON.parse(await slurp(process.stdin))) {
  console.log(suspicious(delays) ? "bot" : "human");
}
