// People type in quick bursts. It misses the bot that does so too.
import { readFileSync } from "node:fs";

const visitors = JSON.parse(readFileSync(0, "utf8"));
const lines = visitors.map((times) => {
  const quick = times.filter((time) => time <= 180);
  const varied = new Set(quick.map((time) => Math.floor(time / 30))).size >= 3;
  return quick.length > times.length / 2 && varied ? "human" : "bot";
});
process.stdout.write(`${lines.join("\n")}\n`);
