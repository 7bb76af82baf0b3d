/**
 * The relay's end of the tunnel, as source for `node -e`; `tunnel.ts` describes the protocol.
 * Its writes to stdout block, so that a flood of connections waits instead of filling its memory.
 *
 * @param ports Where it listens for the submission, on the loopback that the two share.
 */
export function relayProgram(ports: readonly number[]): string {
  return `
const net = require("node:net");
const options = { host: "127.0.0.1", allowHalfOpen: true, noDelay: true };
const sockets = new Map();
const send = (...words) => process.stdout.write(words.join(" ") + "\\n");

function carry(id, socket) {
  sockets.set(id, socket);
  socket.on("data", (chunk) => {
    socket.pause();
    send("data", id, chunk.toString("base64"));
  });
  socket.on("end", () => send("end", id));
  socket.on("error", () => {});
  socket.on("close", () => sockets.delete(id) && send("close", id));
}

const lines = require("node:readline").createInterface({ input: process.stdin });
lines.on("close", () => process.exit());
lines.on("line", (line) => {
  const [verb, id, value] = line.split(" ");
  const socket = sockets.get(id);
  if (verb === "ping") send("pong");
  if (verb === "open") carry(id, net.connect({ ...options, port: Number(value) }));
  if (verb === "data") socket?.write(value, "base64", () => send("more", id));
  if (verb === "more") socket?.resume();
  if (verb === "end") socket?.end();
  if (verb === "close" && sockets.delete(id)) socket.end(() => socket.destroy());
});

let opened = 0;
const listening = ${JSON.stringify(ports)}.map((port) => {
  const server = net.createServer(options, (socket) => {
    const id = "out" + opened++;
    send("open", id, port);
    carry(id, socket);
  });
  server.maxConnections = 256;
  return new Promise((resolve) => server.listen(port, options.host, resolve));
});
Promise.all(listening).then(() => send("ready"));
`;
}
