import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sha256 } from "@tallyproof/core";
import { openFolderStore, signTicket } from "@tallyproof/validator";
import { packSource } from "@tallyproof/validator/internal";
import { onTestFinished } from "vitest";
import { key, program, toyChallenge, toySubnet } from "../../validator/test/toy-subnet.js";
import { serveLedger, submitSource } from "../src/index.js";
import { nonceSource, signedHeaders } from "../src/protocol/signed-requests.js";

export const filesOf = (name: string, skill = 0.5) => [
  { path: "main.js", bytes: Buffer.from(program(name)) },
  { path: "skill", bytes: Buffer.from(`[${skill}]`) },
];

/** Waits until `look` gives something. */
export async function until<Value>(
  look: () => Value | Promise<Value>,
): Promise<NonNullable<Value>> {
  for (;;) {
    const found = await look();
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, 20));
  }
}

/** The toy subnet behind a keeper's service on loopback. */
export async function served(options = {}, policy = {}) {
  const home = mkdtempSync(join(tmpdir(), "tallyproof-service-"));
  const folders = { publicFolder: join(home, "public"), privateFolder: join(home, "private") };
  const store = await openFolderStore(folders);
  const toy = await toySubnet({ store, clock: Date.now, ...policy });
  const nextNonce = nonceSource();
  const logged = [];
  let ahead = 0;
  const clock = () => Date.now() + ahead;
  const wait = (seconds: number) => (ahead += 1000 * seconds);

  async function start() {
    return serveLedger(toy.keeper, {
      ...{ ...folders, clock, port: 0, pollSeconds: 0.02, log: (entry) => logged.push(entry) },
      ...{ signer: key("owner"), node: "practice", challenges: [toyChallenge], ...options },
    });
  }
  let service = await start();
  wait(3);
  onTestFinished(async () => {
    await service.stop().catch(() => {});
    await store.close();
    rmSync(home, { recursive: true });
  });

  /** A request that `name` has signed, to be sent as it is or changed. */
  async function signed(name: string, path: string, body?: Uint8Array | string, changes = {}) {
    const method = body === undefined ? "GET" : "POST";
    const parts = { method, path, bodyHash: sha256(body ?? ""), nonce: nextNonce(clock()) };
    const receiver = key("owner").address;
    return {
      path,
      method,
      body,
      headers: await signedHeaders(key(name), { ...parts, receiver, ...changes }),
    };
  }

  return {
    ...{ toy, home, logged, clock, wait, signed },
    service: () => service,
    async restart(changes = {}) {
      options = { ...options, ...changes };
      await service.stop();
      service = await start();
    },
    async send({ path, ...init }) {
      const response = await fetch(service.url + path, init);
      const text = await response.text();
      const json = text.startsWith("{") && !path.includes(".jsonl") ? JSON.parse(text) : {};
      return {
        status: response.status,
        code: json.error?.code,
        json,
        text,
        headers: response.headers,
      };
    },
    /** A signed upload of `files`, with the ticket of `ticketFor`. */
    async upload(name: string, files, { ticketFor = files, miner = name, body = undefined } = {}) {
      const subnet = { name: "toy", netuid: 7 };
      const ticket = await signTicket(key(miner), { subnet, name, files: ticketFor });
      const path = `/v1/submissions?${new URLSearchParams({ ticket: JSON.stringify(ticket) })}`;
      return signed(name, path, body ?? (await packSource(files)));
    },
    submit: (name: string, more = {}) =>
      submitSource(service.url, {
        miner: key(name),
        name,
        files: filesOf(name),
        patienceSeconds: 30,
        ...more,
      }),
  };
}
