import { expect, test } from "vitest";
import { encrypted } from "../test/fixtures/key-files.json";
import { unlockKeyFile } from "./key-file.js";

test("a key file with a password opens", async () => {
  const file = Buffer.from(encrypted.file.slice(2), "hex");
  expect((await unlockKeyFile(file, encrypted.password)).address).toBe(encrypted.address);
  await expect(unlockKeyFile(file, undefined)).rejects.toThrow("no password was given");
});
