import { sha256 } from "@tallyproof/core";
import { signerFromSeed } from "@tallyproof/validator";
import { onTestFinished } from "vitest";
import { connectNode } from "../src/index.js";
import { standInNode, type StandInOptions } from "./stand-in/node.js";

const keys = new Map();
/** The same keys as the toy subnet's. */
export function key(name: string) {
  if (!keys.has(name)) keys.set(name, signerFromSeed(Buffer.from(sha256(name), "hex")));
  return keys.get(name);
}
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
