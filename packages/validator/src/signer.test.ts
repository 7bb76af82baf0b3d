import { inspect } from "node:util";
import { verifySignature } from "@tallyproof/core";
import { expect, test } from "vitest";
import { newKeyFile, signerFromKeyFile } from "./signer.js";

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

test("new key files differ, and read back", () => {
  const [one, other] = [newKeyFile(), newKeyFile()];
  expect(signerFromKeyFile(one).address).toBe(JSON.parse(one).ss58Address);
  expect(one).not.toBe(other);
});

test.each([
  [`$NACL${SEED}`, "is encrypted"],
  [wallet.slice(0, -30), 'is not JSON with a "secretSeed"'],
  [SEED, 'is not JSON with a "secretSeed"'],
  [wallet.replace(ALICE, "5FHneW46"), "has an ss58Address that its seed does not give"],
])("a bad key file is refused without being quoted: %#", (content, message) => {
  expect(() => signerFromKeyFile(content, "hot.json")).toThrow(`hot.json ${message}`);
  expect(() => signerFromKeyFile(content)).not.toThrow(SEED.slice(0, 8));
});
