// Usage: node tools/dist/measure/long-audit.js [ROUNDS…]
// Measures a first `tallyproof verify` after so many hourly rounds (default: 3 years, and a tenth).
import { measureCommand, usageText } from "../measured-command.js";
import { projectAfter, YEARS_PLUGIN } from "../years/project.js";
import { YEARS_OF_ROUNDS } from "../years/subnet.js";

const asked = process.argv.slice(2).map(Number);
for (const rounds of asked.length > 0 ? asked : [YEARS_OF_ROUNDS / 10, YEARS_OF_ROUNDS]) {
  const args = ["verify", "public", "--plugin", YEARS_PLUGIN, "--no-cache"];
  console.log(`${rounds} rounds: ${usageText(measureCommand(projectAfter(rounds), args))}`);
}
