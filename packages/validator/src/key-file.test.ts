import { inspect } from "node:util";
import { verifySignature } from "@tallyproof/core";
import { expect, test } from "vitest";
import keyFiles from "../test/fixtures/key-files.json";
import { newKeyFile, signerFromKeyFile } from "./key-file.js";

// Substrate's public development key, //Alice.
const SEED = "e5be9a5092b81bca64be81d212e7f2f9eba183bb7a90954f7b76361f6edb5c0a";
const ALICE = "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY";
const wallet = JSON.stringify({ secretPhrase: null, secretSeed: `0x${SEED}`, ss58Address: ALICE });

test("a wallet's key file signs as its address, and shows no secret", async () => {
  const signer = signerFromKeyFile(`\uFEFF${wallet}\r\n`);
  const signature = await signer.sign("hello");
  expect(verifySignature({ message: "hello", signature, address: ALICE }, ["bare"])).toBe(true);
  expect(inspect(signer, { showHidden: true, depth: 9 })).not.toContain(SEED.slice(0, 8));
});

test.each(keyFiles.plain)("a file with $name gives its address", ({ text, address }) => {
  expect(signerFromKeyFile(text).address).toBe(address);
});

test("a private key signs bytes that are no text, and an ed25519 key signs no record", async () => {
  const [, , { text, address }, ed25519] = keyFiles.plain;
  const message = Uint8Array.of(0xff, 0xfe, 0);
  const signature = Buffer.from(await signerFromKeyFile(text).signBytes(message)).toString("hex");
  expect(verifySignature({ message, signature, address }, ["bare"])).toBe(true);
  await expect(signerFromKeyFile(ed25519.text).sign("hello")).rejects.toThrow("only sr25519");
});

test("new key files differ, and read back", () => {
  const [one, other] = [newKeyFile(), newKeyFile()];
  expect(signerFromKeyFile(one).address).toBe(JSON.parse(one).ss58Address);
  expect(one).not.toBe(other);
});

test.each([
  [`$NACL${SEED}`, "is encrypted"],
  [`gAAAAA${SEED}`, "is encrypted in an older way"],
  [wallet.slice(0, -30), "holds no valid secretPhrase"],
  [`${"abandon ".repeat(11)}${SEED}`, "holds no valid secretPhrase"],
  [`{"privateKey":"${SEED.slice(0, 8)}${"f".repeat(120)}"}`, "holds no valid secretPhrase"],
  [wallet.replace("{", '{"cryptoType":4,'), "has a cryptoType other than"],
  [wallet.replace(ALICE, "5FHneW46"), "has an ss58Address that its secret does not give"],
])("a bad key file is refused without being quoted: %#", (content, message) => {
  expect(() => signerFromKeyFile(content, "hot.json")).toThrow(`hot.json ${message}`);
  expect(() => signerFromKeyFile(content)).not.toThrow(SEED.slice(0, 8));
});
