import { existsSync, readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { median } from "@tallyproof/core";
import { segmentPath } from "@tallyproof/ledger/internal";
import { measureCommand, type Usage } from "../../measured-command.js";
import { projectAfter } from "../../years/project.js";
import { YEARS_OF_ROUNDS } from "../../years/subnet.js";
import type { Benchmark } from "../benchmark.js";

const BASELINE_ROUNDS = 100;

/** Admits the entry in the inbox, and takes its record off again so that every run has one to add. */
function admit(project: string): Usage {
  const more = join(project, "public/segments");
  const last = join(
    project,
    "public",
    segmentPath(existsSync(more) ? readdirSync(more).length + 1 : 1),
  );
  const { size } = statSync(last);
  const usage = measureCommand(project, ["ledger", "admit", "public"]);
  if (!usage.stdout.startsWith("Admitted 1 ")) throw new Error(usage.stdout);
  truncateSync(last, size);
  return usage;
}

const weights = (project: string): Usage =>
  measureCommand(project, ["weights", "public", "--out", "payload.json"]);

/** A fresh process on three years of hourly rounds, against the same on 100 rounds. */
function onLongLedger(name: string, command: (project: string) => Usage): Benchmark {
  return {
    name,
    prepare() {
      const [long, short] = [projectAfter(YEARS_OF_ROUNDS), projectAfter(BASELINE_ROUNDS)];
      // The first run on a ledger checks all of it, and the later ones what is new.
      [long, short].forEach(command);
      const [runs, baselines]: [Usage[], Usage[]] = [[], []];
      const cpuMs = (all: Usage[]): number => 1000 * median(all.map((each) => each.cpuSeconds));
      return {
        run: () => runs.push(command(long)),
        baseline: () => baselines.push(command(short)),
        figures: () => ({
          cpuMs: cpuMs(runs),
          baselineCpuMs: cpuMs(baselines),
          megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
        }),
      };
    },
  };
}

export default [onLongLedger("ledger-admit", admit), onLongLedger("ledger-weights", weights)];
