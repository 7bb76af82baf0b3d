import { hexToBytes } from "@noble/hashes/utils.js";
import { encodeAddress, InputError, isAddress, verifySignature } from "@tallyproof/core";
import {
  checkSetWeights,
  commitHash,
  encodeWeightsCall,
  limitWeights,
  toU16,
  type U16Weights,
  type WeightLimits,
} from "@tallyproof/incentive";
import { difference } from "../difference.js";
import { checkVectors, type Suite } from "../suite.js";

type Check = () => string | undefined;

/** A suite over one file, which may hold several kinds of vector. */
function fileSuite(path: string, checksOf: (file: never) => Check[]): Suite {
  return {
    paths: () => [`yuma/${path}`],
    run: (data, file) => checkVectors(checksOf(data.json(file) as never), (check) => check()),
  };
}

const each = <Vector>(vectors: Vector[], check: (vector: Vector) => string | undefined): Check[] =>
  vectors.map((vector) => () => check(vector));

interface Floats {
  convert: { uids: number[]; weights: (number | string)[]; float32: unknown; float64: unknown }[];
  limits: (WeightLimits & {
    weights: number[];
    uids: number[];
    shares: number[];
    u16: U16Weights;
  })[];
}

function floatChecks({ convert, limits }: Floats): Check[] {
  return [
    ...each(convert, ({ uids, weights, float32, float64 }) => {
      const converted = (["float32", "float64"] as const).map((precision) => {
        try {
          return toU16(uids, weights.map(Number), { precision });
        } catch (error) {
          if (error instanceof InputError) return { error: true };
          throw error;
        }
      });
      return difference(converted, [float32, float64]);
    }),
    ...each(limits, (vector) => {
      const { uids, shares } = limitWeights(vector.weights, vector);
      const u16 = toU16(uids, shares);
      const valueOf = (row: U16Weights, uid: number): number =>
        row.values[row.uids.indexOf(uid)] ?? 0;
      const off = uids.find((uid) => Math.abs(valueOf(u16, uid) - valueOf(vector.u16, uid)) > 1);
      return (
        difference(uids, vector.uids) ??
        difference(shares, vector.shares, 1e-6) ??
        (off === undefined ? undefined : `the u16 of uid ${off} is off by more than 1`)
      );
    }),
  ];
}

interface SetWeights {
  state: Record<
    "n" | "block" | "lastUpdate" | "rateLimit" | "minAllowedWeights" | "versionKey",
    number
  > &
    Record<"validatorPermit" | "isOwner" | "commitReveal", boolean> &
    Record<"alphaStake" | "stakeThreshold", string> & { uid: number | null };
  call: { dests: number[]; weights: number[]; versionKey: number };
  stored?: unknown;
  error?: string;
}

function setWeightsChecks(vectors: SetWeights[]): Check[] {
  return each(vectors, ({ state, call, stored, error }) => {
    const signer = { ...state, stake: BigInt(state.alphaStake) };
    const verdict = checkSetWeights(
      { netuid: 1, uids: call.dests, values: call.weights, versionKey: call.versionKey },
      { ...state, size: state.n, stakeThreshold: BigInt(state.stakeThreshold), signer },
    );
    return difference(verdict.accepted ? verdict.stored : verdict.error, error ?? stored);
  });
}

interface CallData {
  calls: (U16Weights &
    Record<"netuid" | "mecid", number> &
    Record<"versionKey" | "publicKey" | "setMechanismWeights" | "commitHash", string> & {
      salt: number[];
      setWeights: string | null;
    })[];
}

function callDataChecks({ calls }: CallData): Check[] {
  return each(calls, (vector) => {
    const { netuid, uids, values, salt } = vector;
    const plain = { netuid, uids, values, versionKey: BigInt(vector.versionKey) };
    const call = { ...plain, mechanismId: vector.mecid };
    return difference(
      [
        vector.mecid === 0 ? encodeWeightsCall(plain) : null,
        encodeWeightsCall(call),
        commitHash(call, { hotkey: addressOf(vector), salt }),
      ],
      [vector.setWeights, vector.setMechanismWeights, vector.commitHash],
    );
  });
}

interface Signatures {
  keys: { publicKey: string; address: string }[];
  badAddresses: { address: string }[];
  signatures: (Record<"publicKey" | "message" | "signature", string> &
    Record<"validBare" | "validWrapped", boolean>)[];
}

function signatureChecks({ keys, badAddresses, signatures }: Signatures): Check[] {
  return [
    ...each(keys, (key) =>
      difference([addressOf(key), isAddress(key.address)], [key.address, true]),
    ),
    ...each(badAddresses, ({ address }) => difference(isAddress(address), false)),
    ...each(signatures, (vector) => {
      const { message, signature, validBare, validWrapped } = vector;
      const signed = { message: hexToBytes(message), signature, address: addressOf(vector) };
      const valid = [verifySignature(signed, ["bare"]), verifySignature(signed, ["wrapped"])];
      return difference(valid, [validBare, validWrapped]);
    }),
  ];
}

function addressOf({ publicKey }: { publicKey: string }): string {
  return encodeAddress(hexToBytes(publicKey));
}

export default [
  fileSuite("float-to-u16.json", floatChecks),
  fileSuite("set-weights-checks.json", setWeightsChecks),
  fileSuite("call-data.json", callDataChecks),
  fileSuite("signatures.json", signatureChecks),
] satisfies Suite[];
