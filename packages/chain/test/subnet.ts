import { auditLedgerFolder, LEDGER_FILE } from "@tallyproof/ledger";
import { objectsOn } from "@tallyproof/validator";
import { onTestFinished } from "vitest";
import { key, toyChallenge } from "../../validator/test/toy-subnet.js";
import { connectNode } from "../src/index.js";
import { standInNode, type StandInOptions } from "./stand-in/node.js";

export { key };
export const at = (name: string): string => key(name).address;

/** Subnet 7 on a stand-in node, with an owner, three validators and the miners ada and bo. */
export async function subnet(options: Partial<StandInOptions> = {}) {
  const names = ["owner", "v1", "v2", "v3", "ada", "bo"];
  const neurons = names.map((name) => ({ hotkey: at(name), permit: name.startsWith("v") }));
  const standIn = await standInNode({ neurons, ...options });
  const node = connectNode(standIn.url, { pollMs: 0 });
  onTestFinished(() => {
    node.close();
    standIn.close();
  });
  return { standIn, node };
}

/** Audits a toy subnet's ledger as a folder. */
export async function folderAudit({ store }) {
  const lines = Buffer.from(await store.readLedger());
  const open = async (name, from = 0) =>
    name === LEDGER_FILE ? [lines.subarray(from)] : undefined;
  const folder = { location: "memory", open, readObject: objectsOn(store.public) };
  return auditLedgerFolder(folder, { challenges: [toyChallenge] });
}
