import { transcriptFormat } from "@tallyproof/core";
import { expect, test } from "vitest";
import { failures, tinyDataset } from "../test/harness-kit.js";
import { failedTranscript, Recorder } from "./recorder.js";

test("huge replies cannot outgrow the transcript, or crowd out an ordinary one", () => {
  const recorder = new Recorder(tinyDataset(1022), () => undefined);
  const add = (caseId: string, text: string) =>
    recorder.add({ caseId, response: { text }, observedCalls: [], latencyMs: 1 });
  const huge = "x".repeat(4 * 1024 * 1024);
  for (let index = 0; index < 17; index++) add(`t${index}`, huge);
  add("m1", "Ghent");
  // Each case has 64 KiB of its own, and sixteen huge ones use up the spare 64 MiB.
  expect(failures(recorder.transcript())).toEqual({ t16: "response-too-large" });
});

test("a submission that cannot run gets a transcript that says why", () => {
  const fault = { owner: "submission", code: "build-failed", message: "No such file." };
  const transcript = failedTranscript(tinyDataset(), fault);
  expect(transcriptFormat.validate(transcript)).toStrictEqual(transcript);
  expect(Object.values(failures(transcript))).toEqual(Array(4).fill("build-failed"));
});
