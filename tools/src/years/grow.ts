// Usage: node tools/dist/years/grow.js FOLDER ROUNDS
// Makes FOLDER a keeper's project with a ledger of hourly rounds, and one entry in its inbox.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openFolderStore } from "@tallyproof/validator";
import { openScribe } from "./scribe.js";
import { entryOf, playRounds } from "./subnet.js";

const [folder, rounds] = process.argv.slice(2);
if (folder === undefined || rounds === undefined) throw new Error("Pass a folder and a number.");
const publicFolder = join(folder, "public");
const store = await openFolderStore({
  publicFolder,
  privateFolder: join(folder, "private"),
});
await playRounds(await openScribe(store, publicFolder), Number(rounds));
await store.close();

const { ticket, files } = await entryOf("newcomer");
const source = join(folder, "submissions", "newcomer");
mkdirSync(source, { recursive: true });
for (const { path, bytes } of files) writeFileSync(join(source, path), bytes);
writeFileSync(`${source}.ticket.json`, JSON.stringify(ticket));
// Last, since it marks the project as whole.
const config = { format: "tallyproof/config", formatVersion: 1 };
writeFileSync(join(folder, "tallyproof.config.jsonc"), JSON.stringify(config));
