import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../test/programs.js";
import { ROOT } from "../repository.js";

const PROGRAM = `
import { createRequire } from "node:module";
const require = createRequire(process.cwd() + "/");
const esm = { ...(await import("@tallyproof/core")), ...(await import("@tallyproof/ledger")) };
const cjs = { ...require("@tallyproof/core"), ...require("@tallyproof/ledger") };
const names = ["TallyproofError", "InputError", "InfrastructureError", "LedgerError"];
const kindsOf = (error, build) => names.filter((name) => error instanceof build[name]);
class Mine extends esm.InputError {}
console.log(JSON.stringify({
  twoBuilds: esm.InputError !== cjs.InputError,
  input: kindsOf(new cjs.InputError("A", "a"), esm),
  ours: kindsOf(new esm.InfrastructureError("A", "a"), cjs),
  ledger: kindsOf(new cjs.LedgerError("A", 1, "a"), esm),
  others: [new Error("a"), null, "a"].flatMap((thrown) => kindsOf(thrown, esm)),
  subclass: [new Mine("A", "a"), new esm.InputError("A", "a")].map((error) => error instanceof Mine),
}));
`;

test("an error of one build is recognised by the other's classes", async () => {
  const args = ["--input-type=module", "--eval", PROGRAM];
  expect(JSON.parse(await run(process.execPath, args, { cwd: join(ROOT, "tools") }))).toEqual({
    twoBuilds: true,
    input: ["TallyproofError", "InputError"],
    ours: ["TallyproofError", "InfrastructureError"],
    ledger: ["TallyproofError", "InputError", "LedgerError"],
    others: [],
    subclass: [true, false],
  });
});
