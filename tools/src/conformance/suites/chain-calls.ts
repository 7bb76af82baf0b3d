import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { ChainRefusal } from "@tallyproof/chain";
import {
  commitPlaintext,
  type EpochSchedule,
  revealBlockOf,
  runtimeOf,
  timelockEncrypt,
  unsignedCall,
} from "@tallyproof/chain/internal";
import { encodeAddress, verifySignature } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { signerFromKeyFile, unlockKeyFile } from "@tallyproof/validator";
import { difference } from "../difference.js";
import { checkVectors, type Suite } from "../suite.js";

const bytes = (hex: string): Uint8Array => hexToBytes(hex.slice(2));
const hex = (value: Uint8Array | undefined): string => `0x${bytesToHex(value ?? bytes("0x"))}`;

type Extrinsic = Record<
  "genesisHash" | "signer" | "eraBlockHash" | "call" | "signedMessage" | "signature" | "extrinsic",
  string
> &
  Record<"specVersion" | "transactionVersion" | "nonce" | "eraPeriod" | "eraBlock", number> & {
    decoded: { name: string } & Record<
      "netuid" | "mecid" | "commitBytes" | "revealRound" | "commitRevealVersion",
      number
    >;
  };

// The round and the version follow the ciphertext.
const BYTES_AFTER_COMMIT = 10;

const extrinsic: Suite = {
  paths: (data) => data.list("chain", /extrinsic.*\.json$/),
  run(data, path) {
    const real = data.json(path) as Extrinsic;
    const [metadata = "chain/METADATA.scale.gz"] = data.list("chain", /\.scale\.gz$/);
    const runtime = runtimeOf(data.bytes(metadata), real);
    const { decoded, signature, signer: address } = real;
    const commit = bytes(real.call).subarray(0, -BYTES_AFTER_COMMIT).subarray(-decoded.commitBytes);
    const call = runtime.call(`SubtensorModule.${decoded.name}`, {
      ...decoded,
      commit: hex(commit),
      reveal_round: BigInt(decoded.revealRound),
      commit_reveal_version: decoded.commitRevealVersion,
    });
    const era = { number: real.eraBlock, hash: real.eraBlockHash, period: real.eraPeriod };
    const unsigned = unsignedCall(runtime, bytes(real.call), { ...real, era });
    const { message } = unsigned;
    const pairs = [
      [hex(call), real.call],
      [hex(message), real.signedMessage],
      [verifySignature({ message, signature, address }, ["bare"]), true],
      [unsigned.signed({ address }, bytes(signature)), real.extrinsic],
    ];
    return checkVectors(pairs, ([ours, theirs]) => difference(ours, theirs));
  },
};

interface Timelock {
  quicknet: { publicKey: string };
  ciphertexts: (Record<"plaintext" | "sigma" | "key" | "nonce" | "ciphertext", string> & {
    round: number;
    decoded: { hotkey?: string; uids: number[]; values: number[]; versionKey: number };
  })[];
  revealBlocks: (EpochSchedule & { revealBlock: number | null })[];
}

function ciphertextMismatch(vector: Timelock["ciphertexts"][0], key: string): string | undefined {
  const { decoded, round } = vector;
  // Only the payload with a hotkey is ever written.
  const plaintext = decoded.hotkey
    ? commitPlaintext(encodeAddress(bytes(decoded.hotkey)), decoded, BigInt(decoded.versionKey))
    : bytes(vector.plaintext);
  const secrets = {
    key: bytes(vector.key),
    sigma: bytes(vector.sigma),
    nonce: bytes(vector.nonce),
  };
  const sealed = timelockEncrypt(plaintext, { publicKey: bytes(key), round }, secrets);
  return difference([hex(plaintext), hex(sealed)], [vector.plaintext, vector.ciphertext]);
}

function revealBlockOrNull(schedule: EpochSchedule): number | null {
  try {
    return revealBlockOf(schedule);
  } catch (error) {
    if (error instanceof ChainRefusal) return null;
    throw error;
  }
}

const timelock: Suite = {
  paths: () => ["chain/timelock.json"],
  run(data, path) {
    const { quicknet, ciphertexts, revealBlocks } = data.json(path) as Timelock;
    return checkVectors([...ciphertexts, ...revealBlocks], (vector) =>
      "ciphertext" in vector
        ? ciphertextMismatch(vector, quicknet.publicKey)
        : difference(revealBlockOrNull(vector), vector.revealBlock),
    );
  },
};

interface KeyFiles {
  plain: { text: string; address: string }[];
  encrypted: { file: string; password: string; address: string };
}

const keyFiles: Suite = {
  paths: () => ["chain/key-files.json"],
  async run(data, path) {
    const { plain, encrypted } = data.json(path) as KeyFiles;
    const unlocked = await unlockKeyFile(bytes(encrypted.file), encrypted.password).then(
      ({ address }) => address,
      messageOf,
    );
    return checkVectors([...plain, encrypted], (vector) =>
      difference(
        "text" in vector ? signerFromKeyFile(vector.text).address : unlocked,
        vector.address,
      ),
    );
  },
};

export default [extrinsic, timelock, keyFiles] satisfies Suite[];
