import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { randomStream } from "@tallyproof/core";
import { expect, test } from "vitest";
import { scratchFolder } from "../../cli/test/run-command.js";
import { playRound } from "../test/killed-round.js";

const script = join(import.meta.dirname, "../test/killed-round.js");
const outcomeOf = ({ state }) => ({
  records: state.length,
  scores: [...state.scores.keys()].sort(),
  rounds: state.rounds.map(({ closed }) => closed.record),
});

test("a round that is killed at any of 20 seeded points resumes to the same weights", async () => {
  let writes = 0;
  const undisturbed = outcomeOf(await playRound(scratchFolder(), () => writes++));
  const random = randomStream("kill points");
  const points = random.sample(
    Array.from({ length: writes }, (_, index) => index + 1),
    20,
  );
  let tornLines = 0;

  for (const point of points) {
    const folder = scratchFolder();
    const killed = spawnSync(process.execPath, [
      script,
      folder,
      `${point}`,
      `${random.pick([0, 0.1, 0.9])}`,
    ]);
    expect(killed.signal, killed.stderr.toString()).toBe("SIGKILL");

    const resumed = await playRound(folder);
    expect(outcomeOf(resumed), `killed at write ${point}`).toEqual(undisturbed);
    expect((await resumed.audit()).verdict).toBe("verified");
    tornLines += readdirSync(join(folder, "public")).filter((name) => name.includes("torn")).length;
  }
  expect(tornLines).toBeGreaterThan(0);
});
