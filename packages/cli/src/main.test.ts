import { Command } from "@commander-js/extra-typings";
import { InfrastructureError, InputError } from "@tallyproof/core";
import { expect, test } from "vitest";
import { runCommand } from "../test/run-command.js";
import { numberOption } from "./number-option.js";

const doing = (action) => (context) =>
  new Command("do")
    .option("--count <n>", "", numberOption("--count", { min: 1, integer: true }))
    .action(() => action(context));
const throwing = (error) =>
  doing(() => {
    throw error;
  });

test("--json puts one value on stdout and notes on stderr", async () => {
  const command = doing((context) => {
    context.note("working");
    context.finish({ json: { score: 1 }, text: () => "score 1" });
  });
  expect((await runCommand(command, ["do"])).stdout).toBe("score 1\n");
  const result = await runCommand(command, ["do", "--json"]);
  expect([result.code, result.json(), result.stderr]).toEqual([0, { score: 1 }, "working\n"]);
});

test("a check that says no exits 1", async () => {
  const command = doing((context) => context.finish({ json: 0, text: () => "no", failed: true }));
  expect((await runCommand(command, ["do"])).code).toBe(1);
});

test.each([
  [new InputError("BAD", "a.json is empty."), 2, "BAD"],
  [new InfrastructureError("DOWN", "The engine is down."), 3, "DOWN"],
  [new TypeError("oops"), 3, "UNEXPECTED"],
])("%s exits %i with no stack trace", async (error, code, errorCode) => {
  const result = await runCommand(throwing(error), ["do", "--json"], { env: {} });
  expect([result.code, result.json().error.code]).toEqual([code, errorCode]);
  expect(result.stderr).toContain(error.message);
  expect(result.stderr).not.toContain("    at ");
});

test.each([
  [["do", "--nope"], "unknown option '--nope'"],
  [["do", "--count", "0"], "--count is 0. Pass a whole number of at least 1."],
  [["do", "--count", "0x10"], '--count is "0x10". Pass a number.'],
])("%j exits 2", async (args, message) => {
  const result = await runCommand(throwing(new Error("ran")), args);
  expect(result.code).toBe(2);
  expect(result.stderr).toContain(message);
});

test("escape sequences in someone's text never reach the terminal", async () => {
  const said = "\u001B[2J\u009B\u202Ehi\r";
  const command = doing((context) => context.finish({ json: said, text: () => said }));
  expect((await runCommand(command, ["do"])).stdout).toBe("\\u001b[2J\\u009b\\u202ehi\\u000d\n");
  expect((await runCommand(command, ["do", "--json"])).json()).toBe(said);
});

test("an interrupted command exits 130", async () => {
  const ctrlC = new AbortController();
  const command = doing((context) => {
    const signal = context.interruption();
    ctrlC.abort();
    signal.throwIfAborted();
  });
  expect((await runCommand(command, ["do"], { interrupt: ctrlC.signal })).code).toBe(130);
});
