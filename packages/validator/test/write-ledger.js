// Writes a toy subnet with every type of record. See packages/ledger/test/fixtures/README.md.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sha256 } from "@tallyproof/core";
import { buildKit } from "@tallyproof/similarity";
import { openFolderStore, practiceChain } from "@tallyproof/validator";
import { key, program, resigned, toySubnet } from "./toy-subnet.js";

const privateFolder = mkdtempSync(join(tmpdir(), "tallyproof-"));
const store = await openFolderStore({ publicFolder: process.argv[2], privateFolder });
const pluginHashes = [
  sha256(readFileSync(new URL("../../ledger/test/fixtures/toy-plugin.js", import.meta.url))),
];
const validators = ["v1", "v2", "v3", "v4"];
const toy = await toySubnet({ store, validators, pluginHashes });
const options = { pluginHashes, chain: practiceChain() };
const round = (here = validators) => toy.round(here, options);
const lieOf = async (name) =>
  resigned(await toy.share(name, options), name, () => ({ result: { score: 0.99 } }));

await toy.enter("champion", [0.7, 0.6], { code: program("champion", 12) });
await toy.enter("second", [0.71, 0.61], { code: program("second", 12) });
await toy.enter("third", [0.4, 0.5], { code: program("third", 12) });
await toy.enter("weak", 0.1, { code: program("weak", 12) });
await toy.enter("broken", 0.9, { code: program("broken", 12), extra: ["broken"] });
const accused = await toy.enter("accused", [0.5, 0.4], { code: program("champion", 12) });
await round(validators.slice(1));
toy.wait(25);
await round(validators.slice(1));

await toy.amend({ action: "reinstate", submission: accused });
await toy.amend({ action: "ban", miner: key("weak").address });
await round([]);
const [{ claim }] = toy.duties();
const liar = validators.find((name) => key(name).address === claim.validator);
const [lie] = await toy.import(await lieOf(liar));
await toy.amend({ action: "void", score: lie.id });
await round();

await toy.amend({ action: "unban", miner: key("weak").address });
const starter = [{ path: "main.js", bytes: Buffer.from(program("starter", 4)) }];
await toy.adopt({ params: { version: 2 }, kit: buildKit({ revisions: [starter] }) });
await round([]);
const twoFaced = await lieOf("v2");
await toy.import(await toy.share("v2", options), twoFaced);
await round();

await store.close();
rmSync(privateFolder, { recursive: true });
console.log(toy.state.head);
