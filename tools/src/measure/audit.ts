// Usage: node tools/dist/measure/audit.js FOLDER [RUNS]
// Grows a ledger in FOLDER to RUNS full runs (default 1,000), and measures `tallyproof verify` on it.
import { join } from "node:path";
import { openFolderStore, openKeeper } from "@tallyproof/validator";
import { growLedger } from "../long-ledger.js";
import { measureCommand, usageText } from "../measured-command.js";

const [folder, runs = "1000"] = process.argv.slice(2);
if (folder === undefined) throw new Error("Pass a folder for the ledger.");
const publicFolder = join(folder, "public");
const store = await openFolderStore({ publicFolder, privateFolder: join(folder, "private") });
await growLedger(await openKeeper(store), Number(runs));
await store.close();

const usage = measureCommand(folder, ["verify", "public", "--no-cache"]);
console.log(`${usage.stdout}\n${usageText(usage)}`);
