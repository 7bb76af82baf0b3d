import { transcriptFormat } from "@tallyproof/core";
import { expect, test } from "vitest";
import { failures, tinyDataset } from "../test/harness-kit.js";
import { failedTranscript, Recorder } from "./recorder.js";

function recorded(cases: number, replies: object[]) {
  const recorder = new Recorder(tinyDataset(cases - 2), () => undefined);
  for (const [index, response] of replies.entries()) {
    recorder.add({ caseId: `t${index}`, response, observedCalls: [], latencyMs: 1 });
  }
  recorder.add({ caseId: "m1", response: { text: "Ghent" }, observedCalls: [], latencyMs: 1 });
  return recorder.transcript();
}

test("huge replies cannot outgrow the transcript, or crowd out an ordinary one", () => {
  const transcript = recorded(1024, Array(9).fill({ text: "x".repeat(4 * 1024 * 1024) }));
  // Each case has 32 KiB of its own, and eight huge ones use up the spare 32 MiB.
  expect(failures(transcript)).toEqual({ t8: "response-too-large" });
});

test("a run of 42 cases keeps none of its 3 MB replies, and all of 60 KB", () => {
  const junk = recorded(42, Array(40).fill({ text: "x".repeat(3_000_000) }));
  expect(JSON.stringify(junk).length).toBeLessThan(20_000);
  expect(failures(recorded(42, Array(40).fill({ text: "x".repeat(60_000) })))).toEqual({});
});

test("a submission that cannot run gets a transcript that says why", () => {
  const fault = { owner: "submission", code: "build-failed", message: "No such file." };
  const transcript = failedTranscript(tinyDataset(), fault);
  expect(transcriptFormat.validate(transcript)).toStrictEqual(transcript);
  expect(Object.values(failures(transcript))).toEqual(Array(4).fill("build-failed"));
});
