import type { PortableRegistry } from "@dedot/codecs";
import * as $ from "@dedot/shape";
import { blake2_256, concatU8a, u8aToHex } from "@dedot/utils";
import { decodeAddress } from "@tallyproof/core";
import { unsupportedRuntime } from "../errors.js";
import { registryOf } from "../node/registry.js";
import type { Runtime } from "../node/runtime.js";

const SIGNED_VERSION_4 = 0x84;
const LONGEST_UNHASHED = 256;
// The library declares this one by a path that does not resolve.
const BYTES = $.U8a as $.Shape<Uint8Array>;

/** A hotkey that can sign calls. The signers of `@tallyproof/validator` are such. */
export interface ChainSigner {
  /** SS58. */
  readonly address: string;
  /** Default `sr25519`. */
  readonly scheme?: "sr25519" | "ed25519";
  /** Signs exactly these bytes, with no wrapping, and gives the 64 of the signature. */
  signBytes(message: Uint8Array): Promise<Uint8Array>;
}

/** What a signature covers besides the call. */
export interface Terms {
  readonly genesisHash: string;
  readonly nonce: number;
  /** The call is valid for `period` blocks from this one. A power of two, up to 4096. */
  readonly era: { readonly number: number; readonly hash: string; readonly period: number };
}

/** A call that awaits its signature. */
export interface UnsignedCall {
  /** The bytes to sign. */
  readonly message: Uint8Array;
  /** The extrinsic, in hex. */
  signed(signer: Omit<ChainSigner, "signBytes">, signature: Uint8Array): string;
}

function isEmpty(registry: PortableRegistry, typeId: number): boolean {
  const { typeDef } = registry.findType(typeId);
  if (typeDef.type === "Tuple") return typeDef.value.fields.every((id) => isEmpty(registry, id));
  return (
    typeDef.type === "Struct" && typeDef.value.fields.every((f) => isEmpty(registry, f.typeId))
  );
}

/** Lays a call out with the extensions that the runtime lists, in its order. */
export function unsignedCall(runtime: Runtime, call: Uint8Array, terms: Terms): UnsignedCall {
  const registry = registryOf(runtime);
  const { era } = terms;
  const known: Readonly<Record<string, readonly [sent: unknown, implied?: unknown]>> = {
    CheckSpecVersion: [undefined, runtime.specVersion],
    CheckTxVersion: [undefined, runtime.transactionVersion],
    CheckGenesis: [undefined, terms.genesisHash],
    CheckMortality: [{ period: BigInt(era.period), current: BigInt(era.number) }, era.hash],
    CheckNonce: [terms.nonce],
    ChargeTransactionPayment: [0n],
    CheckMetadataHash: [{ mode: "Disabled" }],
  };
  const { extrinsic } = registry.metadata;
  const extensions = (extrinsic.signedExtensionsByVersion.get(0) ?? []).flatMap(
    (index) => extrinsic.signedExtensions[index] ?? [],
  );
  function encode(ident: string, typeId: number, side: 0 | 1): Uint8Array {
    if (isEmpty(registry, typeId)) return new Uint8Array();
    const value = known[ident];
    if (!value) throw unsupportedRuntime(`The runtime's calls need the unknown extension ${ident}`);
    return registry.findCodec(typeId).tryEncode(value[side]);
  }
  const sent = concatU8a(...extensions.map(({ ident, typeId }) => encode(ident, typeId, 0)));
  const implied = extensions.map((each) => encode(each.ident, each.additionalSigned, 1));
  const whole = concatU8a(call, sent, ...implied);

  return {
    message: whole.length > LONGEST_UNHASHED ? blake2_256(whole) : whole,
    signed({ address, scheme }, signature) {
      const from = { type: "Id", value: decodeAddress(address) };
      const proof = {
        type: scheme === "ed25519" ? "Ed25519" : "Sr25519",
        value: u8aToHex(signature),
      };
      const body = concatU8a(
        Uint8Array.of(SIGNED_VERSION_4),
        registry.findCodec(extrinsic.addressTypeId).tryEncode(from),
        registry.findCodec(extrinsic.signatureTypeId).tryEncode(proof),
        sent,
        call,
      );
      return u8aToHex(BYTES.tryEncode(body));
    },
  };
}
