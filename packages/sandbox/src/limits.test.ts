import { expect, test } from "vitest";
import { DEFAULT_LIMITS, resolveLimits, resolveTimeout } from "./limits.js";

test("a limit that is absent or undefined takes its default", () => {
  expect(resolveLimits({ cpus: 0.5, pids: undefined })).toEqual({ ...DEFAULT_LIMITS, cpus: 0.5 });
});

test("0, which an engine reads as no limit, is refused", () => {
  expect(() => resolveLimits({ memoryMb: 0 })).toThrow("limits.memoryMb is 0.");
});

test("a deadline that would overflow a timer is refused", () => {
  expect(() => resolveTimeout(3e9)).toThrow("timeoutMs is 3000000000.");
});
