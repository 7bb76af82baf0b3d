import { hexToU8a, u8aToHex } from "@dedot/utils";
import { encodeAddress, verifySignature } from "@tallyproof/core";
import { expect, test } from "vitest";
import mainnet from "../test/fixtures/mainnet-extrinsic.json";
import timelock from "../test/fixtures/timelock.json";
import { timelockDecrypt } from "../test/stand-in/beacon.js";
import { mainnetMetadata } from "../test/stand-in/metadata.js";
import {
  commitPlaintext,
  revealBlockOf,
  runtimeOf,
  timelockEncrypt,
  unsignedCall,
} from "./internal/index.js";

test("a real commit of mainnet is laid out again, byte for byte", () => {
  const era = { number: mainnet.eraBlock, hash: mainnet.eraBlockHash, period: mainnet.eraPeriod };
  const runtime = runtimeOf(mainnetMetadata(), mainnet);
  const { message, signed } = unsignedCall(runtime, hexToU8a(mainnet.call), { ...mainnet, era });
  const { signature, signer: address } = mainnet;
  expect(verifySignature({ message, signature, address }, ["bare"])).toBe(true);
  expect(signed({ address }, hexToU8a(signature))).toBe(mainnet.extrinsic);
});

test("a commit equals the ciphertext that a real runtime decrypted, and a real pulse opens it", () => {
  const { decoded, round, key, sigma, nonce, ciphertext } = timelock.ciphertexts[1];
  const plaintext = commitPlaintext(encodeAddress(hexToU8a(decoded.hotkey)), decoded, 5n);
  const lock = { publicKey: hexToU8a(timelock.quicknet.publicKey), round };
  const secrets = { key: hexToU8a(key), sigma: hexToU8a(sigma), nonce: hexToU8a(nonce) };
  expect(u8aToHex(timelockEncrypt(plaintext, lock, secrets))).toBe(ciphertext);

  const fresh = timelockEncrypt(plaintext, lock);
  const [right, later] = timelock.pulses.map(({ signature }) => hexToU8a(signature));
  expect(timelockDecrypt(fresh, right).equals(plaintext)).toBe(true);
  expect(() => timelockDecrypt(fresh, later)).toThrow();
});

test.each(timelock.revealBlocks)("the reveal block is the SDK's: %#", (schedule) => {
  if (schedule.revealBlock === null) expect(() => revealBlockOf(schedule)).toThrow("tempo is 0");
  else expect(revealBlockOf(schedule)).toBe(schedule.revealBlock);
});
