import { InputError } from "@tallyproof/core";
import {
  checkKind,
  checkNumber,
  checkObject,
  checkOptions,
  type NumberRange,
  wrongArgument,
} from "@tallyproof/core/internal";
import { U16_MAX } from "./fixed-point.js";
import {
  type EpochInput,
  NEW_SUBNET_PARAMS,
  type Rao,
  type SparseRow,
  type YumaParams,
} from "./types.js";

/** An {@link EpochInput} that is checked, with its defaults filled in. */
export interface Epoch {
  readonly size: number;
  readonly params: YumaParams;
  readonly stakeThreshold: bigint;
  readonly taoWeight: bigint;
  readonly emission: bigint;
  readonly block: number;
  readonly lastEpochBlock: number;
  readonly alphaStake: readonly bigint[];
  readonly taoStake: readonly bigint[];
  readonly registeredAt: readonly number[];
  readonly lastUpdate: readonly number[];
  readonly commitBlock: readonly (number | null)[];
  readonly validatorPermit: readonly boolean[] | undefined;
  readonly weights: readonly SparseRow[];
  readonly bonds: readonly SparseRow[];
  readonly previousConsensus: readonly number[];
}

export const DEFAULT_BLOCK = 1_000_000;
export const U64_MAX = 0xffff_ffff_ffff_ffffn;
const DEFAULT_EMISSION = 295_200_000_000;
// Up to this many uids nothing overflows on the chain, whose saturation we do not copy.
const MAX_UIDS = 4096;
const LEAST_ALPHA = 1638;
const U16 = { min: 0, max: U16_MAX, integer: true };
const BLOCK = { min: 0, integer: true };

/** Checks an input and fills in its defaults. */
export function readEpoch(given: EpochInput): Epoch {
  const input = checkObject("input", given);
  const size = checkKind("alphaStake", input.alphaStake, "a list").length;
  checkNumber("The length of alphaStake", size, { min: 1, max: MAX_UIDS });
  const params = readParams(size, input.params);
  const block = checkNumber("block", input.block ?? DEFAULT_BLOCK, BLOCK);
  const lastEpochBlock = input.lastEpochBlock ?? Math.max(0, block - params.tempo);

  function byUid<Item>(
    field: string,
    list: readonly Item[] | undefined,
    absent: Item,
  ): readonly Item[] {
    if (list === undefined) return new Array<Item>(size).fill(absent);
    if (checkKind(field, list, "a list").length === size) return list;
    const problem = `${field} has ${list.length} items and alphaStake has ${size}`;
    throw new InputError("UNEQUAL_LENGTHS", `${problem}. Give one for each uid.`);
  }
  const stakes = (field: "alphaStake" | "taoStake"): bigint[] =>
    byUid(field, input[field], 0).map((stake, uid) => toU64(stake, field, uid));
  const blocks = (field: "registeredAt" | "lastUpdate", absent: number): readonly number[] =>
    checkEach(field, byUid(field, input[field], absent), BLOCK);
  const { validatorPermit } = input;

  return {
    size,
    params,
    stakeThreshold: toU64(params.stakeThreshold, "stakeThreshold"),
    taoWeight: toU64(params.taoWeight, "taoWeight"),
    emission: toU64(input.emission ?? DEFAULT_EMISSION, "emission"),
    block,
    lastEpochBlock: checkNumber("lastEpochBlock", lastEpochBlock, BLOCK),
    alphaStake: stakes("alphaStake"),
    taoStake: stakes("taoStake"),
    registeredAt: blocks("registeredAt", 0),
    lastUpdate: blocks("lastUpdate", block),
    commitBlock: checkEach("commitBlock", byUid("commitBlock", input.commitBlock, null), BLOCK),
    validatorPermit:
      validatorPermit === undefined ? undefined : byUid("validatorPermit", validatorPermit, false),
    weights: checkRows("weights", byUid("weights", input.weights, [])),
    bonds: checkRows("bonds", byUid("bonds", input.bonds, [])),
    previousConsensus: checkEach("previousConsensus", input.previousConsensus ?? [], U16),
  };
}

/** The parameters that are given. Null is absent, except that it says that no uid is the owner's. */
export function givenParams(changes: Partial<YumaParams> | undefined): Partial<YumaParams> {
  return {
    ...checkOptions("params", changes),
    ...(changes?.ownerUid === null && { ownerUid: null }),
  };
}

function readParams(size: number, changes: Partial<YumaParams> | undefined): YumaParams {
  const given = givenParams(changes);
  for (const [name, value] of Object.entries(given)) checkParam(name, value);
  const params: YumaParams = { ...NEW_SUBNET_PARAMS, ...given };
  const within = (name: keyof YumaParams, min: number, max: number): number =>
    checkNumber(name, params[name] as number, { min, max, integer: true });
  within("kappa", 0, U16_MAX);
  within("bondsPenalty", 0, U16_MAX);
  within("bondsMovingAverage", 0, 1_000_000);
  within("alphaHigh", within("alphaLow", LEAST_ALPHA, U16_MAX), U16_MAX);
  within("alphaSigmoidSteepness", -32_768, 32_767);
  within("tempo", 0, U16_MAX);
  within("activityCutoffFactorMilli", 1000, 50_000);
  within("maxValidators", 0, U16_MAX);
  if (params.ownerUid !== null) within("ownerUid", 0, size - 1);
  return params;
}

/** Refuses a misspelt parameter, and a bad value of one that is no number. */
function checkParam(name: string, value: unknown): void {
  if (!Object.hasOwn(NEW_SUBNET_PARAMS, name)) {
    const known = Object.keys(NEW_SUBNET_PARAMS).join(", ");
    throw new InputError("INVALID_FIELD", `There is no parameter ${name}. Choose from ${known}.`);
  }
  const isSwitch = typeof NEW_SUBNET_PARAMS[name as keyof YumaParams] === "boolean";
  const modes = name === "consensusMode" ? ["current", "previous", "auto"] : undefined;
  const choices: readonly unknown[] | undefined = isSwitch ? [true, false] : modes;
  if (!choices || choices.includes(value)) return;
  throw new InputError(
    "OUT_OF_RANGE",
    wrongArgument(name, value, `one of ${choices.join(", ")}`).message,
  );
}

function toU64(value: Rao, field: string, uid?: number): bigint {
  if (value === 0 || value === "0") return 0n;
  const exact = typeof value === "string" ? /^\d{1,20}$/.test(value) : isExact(value);
  if (typeof value === "object") throw wrongArgument(field, value, "a whole number");
  const amount = exact ? BigInt(value) : -1n;
  if (amount >= 0n && amount <= U64_MAX) return amount;
  throw new InputError(
    "OUT_OF_RANGE",
    `${field}${uid === undefined ? "" : `[${uid}]`} is ${String(value)}. Pass a whole number from 0 to 2^64 - 1, as a string if it is above 2^53.`,
  );
}

function isExact(value: number | bigint): boolean {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

function checkEach<List extends readonly (number | null)[]>(
  field: string,
  list: List,
  range: NumberRange,
): List {
  const { max = Infinity } = range;
  const index = checkKind(field, list, "a list").findIndex(
    (value) => value !== null && !(Number.isSafeInteger(value) && value >= 0 && value <= max),
  );
  if (index >= 0) checkNumber(`${field}[${index}]`, list[index] ?? NaN, range);
  return list;
}

const isList = (value: unknown): boolean => Array.isArray(value);

function checkRows(field: string, rows: readonly SparseRow[]): readonly SparseRow[] {
  const size = rows.length;
  const lastSeenIn = new Int16Array(size).fill(-1);
  for (const [row, entries] of rows.entries()) {
    if (!isList(entries))
      throw wrongArgument(`${field}[${row}]`, entries, "a list of [uid, value]");
    for (const entry of entries) {
      if (!isList(entry) || typeof entry[0] !== "number" || typeof entry[1] !== "number") {
        throw wrongArgument(`An item of ${field}[${row}]`, entry, "[uid, value]");
      }
      const uid = entry[0];
      const value = entry[1];
      // The masks leave only a whole number from 0 to 65535 as it is.
      if ((uid & U16_MAX) !== uid || uid >= size || (value & U16_MAX) !== value) {
        checkNumber(`A uid in ${field}[${row}]`, uid, { ...U16, max: size - 1 });
        checkNumber(`The value for uid ${uid} in ${field}[${row}]`, value, U16);
      }
      if (lastSeenIn[uid] === row) {
        throw new InputError(
          "DUPLICATE_UID",
          `${field}[${row}] has uid ${uid} twice. List it once.`,
        );
      }
      lastSeenIn[uid] = row;
    }
  }
  return rows;
}
