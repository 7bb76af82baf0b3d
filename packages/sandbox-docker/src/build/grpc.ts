// As much of gRPC and protocol buffers as a build takes. The engine is trusted to keep to both.
import type { ClientHttp2Session, IncomingHttpHeaders } from "node:http2";
import { unescape } from "node:querystring";
import { InfrastructureError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";

/** A message's fields by their numbers. An array is a repeated field, and a number is below 128. */
export interface Message {
  readonly [field: number]: Value | readonly Value[];
}
type Value = string | number | Buffer | Message;

/** The call was carried out, and ended in an error. */
export class CallFailure extends InfrastructureError {
  readonly reason: string;

  constructor(reason: string) {
    super("ENGINE_REFUSED", `The Docker engine's builder refused a request: ${reason}`);
    this.reason = reason;
  }
}

export const GRPC_HEADERS = { "content-type": "application/grpc" };
const PREFIX_BYTES = 5;
const LENGTH_DELIMITED = 2;

/** A `map<string, string>`. */
export function mapOf(entries: Readonly<Record<string, string>>): Message[] {
  return Object.entries(entries).map(([key, value]) => ({ 1: key, 2: value }));
}

/** A message as it goes over the wire: a flag, its length and its fields. */
export function frame(message: Message): Buffer {
  const body = encode(message);
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32BE(body.length, 1);
  return Buffer.concat([prefix, body]);
}

function encode(message: Message): Buffer {
  const fields = Object.entries(message) as [string, Value | Value[]][];
  const parts = fields.flatMap(([field, values]) =>
    [values].flat().flatMap((value) => {
      const tag = Number(field) << 3;
      if (typeof value === "number") return [Buffer.of(tag, value)];
      const isBytes = typeof value === "string" || Buffer.isBuffer(value);
      const bytes = isBytes ? Buffer.from(value) : encode(value);
      return [Buffer.of(tag | LENGTH_DELIMITED, ...varint(bytes.length)), bytes];
    }),
  );
  return Buffer.concat(parts);
}

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

/** Each value of a field of strings, bytes or messages, in a message that holds no floats. */
export function valuesOf(message: Buffer, field: number): Buffer[] {
  let at = 0;
  function readVarint(): number {
    const byte = message[at++] ?? 0;
    return byte < 128 ? byte : (byte & 127) + 128 * readVarint();
  }
  const values: Buffer[] = [];
  while (at < message.length) {
    const [tag, length] = [readVarint(), readVarint()];
    if ((tag & 7) !== LENGTH_DELIMITED) continue;
    if (tag >> 3 === field) values.push(message.subarray(at, at + length));
    at += length;
  }
  return values;
}

/** Makes a call, and yields its replies as they come. */
export async function* call(
  client: ClientHttp2Session,
  path: string,
  request: Message,
  signal?: AbortSignal,
): AsyncGenerator<Buffer> {
  let ending: IncomingHttpHeaders = {};
  let pending = Buffer.alloc(0);
  let broken: unknown = "it hung up";
  try {
    const headers = { ...GRPC_HEADERS, ":method": "POST", ":path": path, te: "trailers" };
    const stream = client.request(headers, { signal });
    for (const event of ["response", "trailers"]) {
      stream.on(event, (received: IncomingHttpHeaders) => (ending = received));
    }
    for await (const chunk of stream.end(frame(request)) as AsyncIterable<Buffer>) {
      pending = Buffer.concat([pending, chunk]);
      while (pending.length >= PREFIX_BYTES) {
        const end = PREFIX_BYTES + pending.readUInt32BE(1);
        if (pending.length < end) break;
        yield pending.subarray(PREFIX_BYTES, end);
        pending = pending.subarray(end);
      }
    }
  } catch (cause) {
    broken = cause;
  }
  const { "grpc-status": status, "grpc-message": reason = "" } = ending;
  if (status === "0") return;
  if (status !== undefined) throw new CallFailure(unescape(String(reason)));
  const message = `The Docker engine's builder stopped answering (${messageOf(broken)}).`;
  throw new InfrastructureError("ENGINE_UNAVAILABLE", message);
}
