import { expect, test } from "vitest";
import { fileError } from "./file-error.js";

const failure = (code: string, path: string) => Object.assign(new Error(code), { code, path });

test("a bad path is the user's fault, and a full disk ours", () => {
  expect(fileError("read", "a", failure("ENOENT", "a"))).toMatchObject({
    name: "InputError",
    message: "Cannot read a: it does not exist.",
  });
  expect(fileError("write", "out", failure("ENOSPC", "out/.temporary"))).toMatchObject({
    name: "InfrastructureError",
    message: "Cannot write out: ENOSPC.",
  });
});

test("names the file at which reading a folder failed", () => {
  const { message } = fileError("read", "agent", failure("EACCES", "agent/key.pem"));
  expect(message).toBe("Cannot read agent/key.pem: permission is denied.");
});
