// A thread of `tallyproof verify`: it answers each score that it is sent with its check.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "@tallyproof/core/internal";
import { checkScore, type ScoreJob } from "@tallyproof/ledger";
import { type AuditPlaces, openScoreSources } from "./audit/score-sources.js";
import type { WorkerReply } from "./audit/worker-pool.js";

const sources = await openScoreSources(workerData as AuditPlaces);

parentPort?.on("message", ({ position, job }: { position: number; job: ScoreJob }) => {
  const reply = (message: WorkerReply): void => parentPort?.postMessage(message);
  checkScore(job, sources).then(
    (check) => {
      reply({ position, check });
    },
    (error: unknown) => {
      reply({ failure: messageOf(error) });
    },
  );
});
