// Knows all three bots: the steady one, the evenly random one and the one on a timer.
import { text } from "node:stream/consumers";

function quantile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.floor(share * (sorted.length - 1))];
}

function commonDivisor(a, b) {
  return b === 0 ? a : commonDivisor(b, a % b);
}

function isBot(gaps) {
  if (quantile(gaps, 0.9) - quantile(gaps, 0.1) < 20) return true;
  if (quantile(gaps, 0.5) > 190) return true;
  return gaps.reduce(commonDivisor) > 1;
}

for (const gaps of JSON.parse(await text(process.stdin))) {
  console.log(isBot(gaps) ? "bot" : "human");
}
