import { getPublicKey, secretFromSeed, sign } from "@scure/sr25519";
import { expect, test } from "vitest";
import { decodeAddress, encodeAddress, isAddress, verifySignature } from "./signatures.js";

// Substrate's public development key, //Alice.
const ALICE = "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY";
const ALICE_KEY = "d43593c715fdd31c61141abd04a99fd6822c8558854ccde39a5684e7a56da27d";

const secret = secretFromSeed(new Uint8Array(32).fill(7));
const address = encodeAddress(getPublicKey(secret));
const signatureOf = (text) => Buffer.from(sign(secret, Buffer.from(text))).toString("hex");

test("an address holds its public key", () => {
  expect(encodeAddress(Buffer.from(ALICE_KEY, "hex"))).toBe(ALICE);
  expect(Buffer.from(decodeAddress(ALICE)).toString("hex")).toBe(ALICE_KEY);
});

test.each([ALICE.replace("G", "H"), ALICE.slice(1), "1".repeat(48), "0".repeat(48)])(
  "%s is no address",
  (text) => {
    expect(isAddress(text)).toBe(false);
    expect(() => decodeAddress(text)).toThrow("is not a Bittensor address");
  },
);

test("a signature binds the message and the signer", () => {
  const signed = { message: "hello", signature: signatureOf("hello"), address };
  expect(verifySignature(signed)).toBe(true);
  expect(verifySignature({ ...signed, message: "hellO" })).toBe(false);
  expect(verifySignature({ ...signed, address: ALICE })).toBe(false);
  expect(verifySignature({ ...signed, signature: "zz" })).toBe(false);
});

test("a browser wallet's wrapping is accepted unless only the bare form is asked for", () => {
  const signed = { message: "hello", signature: signatureOf("<Bytes>hello</Bytes>"), address };
  expect([verifySignature(signed), verifySignature(signed, ["bare"])]).toEqual([true, false]);
});

test("the signature that fits every message under the zero key is refused", () => {
  const zeroKey = encodeAddress(new Uint8Array(32));
  const signature = `${"00".repeat(63)}80`;
  expect(verifySignature({ message: "anything", signature, address: zeroKey })).toBe(false);
});
