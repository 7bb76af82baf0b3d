import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { relayProgram } from "./program.js";
import { openTunnel } from "./tunnel.js";

async function listen(onConnection: (socket: Socket) => void) {
  const server = createServer({ allowHalfOpen: true }, onConnection);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

test("connections side by side keep their bytes, and their half-close", async () => {
  const relay = spawn(process.execPath, ["-e", relayProgram([])]);
  onTestFinished(() => void relay.stdin.end());
  const tunnel = openTunnel(relay.stdout, relay.stdin, new Map());
  expect(await tunnel.ready).toBe(true);
  const inside = await listen(async (socket) => {
    const chunks: Buffer[] = [];
    await once(
      socket.on("data", (chunk) => chunks.push(chunk)),
      "end",
    );
    socket.end(Buffer.concat(chunks).reverse());
  });
  const outside = await listen((socket) => tunnel.forward(socket, inside));

  const trips = [0, 1, 70_000, 3_000_000].map(async (size) => {
    const sent = Buffer.alloc(size, `${size} \n\0é`);
    const reply = await buffer(connect(outside, "127.0.0.1").end(sent));
    return reply.reverse().equals(sent);
  });
  expect(await Promise.all(trips)).toEqual([true, true, true, true]);
});

test("a relay that asks for a port it was not given gets nothing", async () => {
  let connections = 0;
  const port = await listen(() => connections++);
  const [fromRelay, toRelay] = [new PassThrough(), new PassThrough()];
  openTunnel(fromRelay, toRelay, new Map());
  fromRelay.write(`ready\nopen out0 ${port}\n`);
  expect(String(await once(toRelay, "data"))).toBe("close out0\n");
  expect(connections).toBe(0);
});
