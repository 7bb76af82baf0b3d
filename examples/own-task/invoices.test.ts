import { expect, onTestFinished, test, vi } from "vitest";

test("the better miner takes the crown, and its copy earns nothing", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => undefined);
  onTestFinished(() => log.mockRestore());
  await import("./invoices.js");
  expect(log.mock.calls).toEqual([
    ["bo", expect.closeTo(0.9), "champion"],
    ["ada", expect.closeTo(0.1), "tail"],
    ["copycat", 0, "duplicate"],
  ]);
});
