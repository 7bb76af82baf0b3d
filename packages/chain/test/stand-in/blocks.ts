import * as $ from "@dedot/shape";
import { blake2_256, concatU8a, hexToU8a, u8aToHex } from "@dedot/utils";
import { ed25519 } from "@noble/curves/ed25519.js";
import { encodeAddress, verifySignature } from "@tallyproof/core";
import type { Runtime } from "../../src/node/runtime.js";
import { beginBlock, CALLS, Refused, type World } from "./rules.js";

export class RpcFailure extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: string,
  ) {
    super(message);
  }
}

const invalid = (why: string) => new RpcFailure(1010, "Invalid Transaction", why);

/** A chain of blocks with a pool, which checks signatures, nonces and eras as a node does. */
export function blockChain(runtime: Runtime, genesis: World) {
  const { registry } = runtime;
  const hashOf = (world: World) => u8aToHex(blake2_256(`${world.number} ${world.time}`));
  const blocks = [{ hash: hashOf(genesis), world: genesis, extrinsics: [] as string[] }];
  let pool: ReturnType<typeof decode>[] = [];
  /** Every call that a block took, and its error if it failed. */
  const calls: { who: string; name: string; block: number; params; error?: string }[] = [];

  function decode(hex: string) {
    const { signature: proof, call, callU8a } = registry.$Extrinsic.tryDecode(hex);
    const { address, signature, extra } = proof;
    const [period, phase] = [extra[4].value.period, extra[4].value.phase].map(Number);
    const { world } = blocks.at(-1);
    const birth = world.number - ((world.number - phase + period) % period);
    // Laid out by hand, so that the signer's reading of the metadata is put to the test.
    const whole = concatU8a(
      callU8a,
      registry.$Extra().tryEncode(extra),
      $.Tuple($.u32, $.u32).tryEncode([world.specVersion, runtime.transactionVersion]),
      hexToU8a(blocks[0].hash),
      hexToU8a(blocks[birth]?.hash ?? "0x"),
      Uint8Array.of(0),
    );
    const message = whole.length > 256 ? blake2_256(whole) : whole;
    const publicKey = hexToU8a(address.value.raw);
    const who = encodeAddress(publicKey);
    const isSigned =
      signature.type === "Ed25519"
        ? ed25519.verify(hexToU8a(signature.value), message, publicKey)
        : verifySignature({ message, signature: signature.value, address: who }, ["bare"]);
    if (!isSigned) throw invalid("Transaction has a bad signature");
    return { hex, who, nonce: extra[5] as number, death: birth + period, call };
  }

  function submit(hex: string): string {
    if (pool.some((each) => each.hex === hex)) throw new RpcFailure(1013, "Already Imported");
    const signed = decode(hex);
    const { who, nonce } = signed;
    if (nonce < (blocks.at(-1).world.nonces[who] ?? 0)) throw invalid("Transaction is outdated");
    if (pool.some((each) => each.who === who && each.nonce === nonce)) {
      throw new RpcFailure(1014, "Priority is too low");
    }
    pool.push(signed);
    return u8aToHex(blake2_256(hexToU8a(hex)));
  }

  function outcomeEvent(pallet: string, error: string | undefined) {
    const dispatchInfo = { weight: { refTime: 0n, proofSize: 0n }, class: "Normal", paysFee: "No" };
    if (!error) return { name: "ExtrinsicSuccess", data: { dispatchInfo } };
    const { index, error: errors } = registry.metadata.pallets.find((it) => it.name === pallet);
    const { members } = registry.findType(errors.typeId).typeDef.value as { members };
    const code = u8aToHex($.u32.tryEncode(members.find(({ name }) => name === error).index));
    const dispatchError = { type: "Module", value: { index, error: code } };
    return { name: "ExtrinsicFailed", data: { dispatchError, dispatchInfo } };
  }

  function dispatch(world: World, { who, call }, position: number) {
    const { name, params } = call.palletCall;
    let error: string | undefined;
    try {
      CALLS[name](world, who, params);
    } catch (thrown) {
      if (!(thrown instanceof Refused)) throw thrown;
      error = thrown.message;
    }
    calls.push({ who, name, params, block: world.number, error });
    const event = { pallet: "System", palletEvent: outcomeEvent(call.pallet, error) };
    world.events.push({ phase: { type: "ApplyExtrinsic", value: position }, event, topics: [] });
  }

  /** Adds a block, in which `change` happens before the pool's calls. */
  function produce(time: number, change?: (world: World) => void) {
    const world = structuredClone(blocks.at(-1).world);
    Object.assign(world, { number: world.number + 1, time, events: [] });
    change?.(world);
    beginBlock(world);
    const setTime = runtime.call("Timestamp.set", { now: BigInt(time) });
    const extrinsics: string[] = [u8aToHex($.U8a.tryEncode(Uint8Array.of(4, ...setTime)))];
    for (const signed of pool) {
      if (signed.nonce !== (world.nonces[signed.who] ?? 0) || world.number >= signed.death)
        continue;
      world.nonces[signed.who] = signed.nonce + 1;
      dispatch(world, signed, extrinsics.push(signed.hex) - 1);
    }
    pool = pool.filter(({ who, nonce }) => nonce > (world.nonces[who] ?? 0));
    blocks.push({ hash: hashOf(world), world, extrinsics });
  }

  return { blocks, calls, submit, produce, forgetPool: () => (pool = []) };
}
