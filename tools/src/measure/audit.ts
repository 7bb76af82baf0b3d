// Usage: node tools/dist/measure/audit.js FOLDER [RUNS]
// Grows a ledger in FOLDER to RUNS full runs (default 1,000), and measures `tallyproof verify` on it.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openFolderStore, openKeeper } from "@tallyproof/validator";
import { growLedger } from "../long-ledger.js";

const [folder, runs = "1000"] = process.argv.slice(2);
if (folder === undefined) throw new Error("Pass a folder for the ledger.");
const publicFolder = join(folder, "public");
const store = await openFolderStore({ publicFolder, privateFolder: join(folder, "private") });
await growLedger(await openKeeper(store), Number(runs));
await store.close();

// The process reports on itself, worker threads included.
const reportUsage = `import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const cpu = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
  console.log(\`\${process.uptime().toFixed(1)} s, \${cpu} s of CPU, \${Math.round(maxRSS / 1024)} MB\`);
});`;
const cli = fileURLToPath(new URL("../../../packages/cli/bin/tallyproof.js", import.meta.url));
const preload = `data:text/javascript,${encodeURIComponent(reportUsage)}`;
const args = ["--import", preload, cli, "verify", publicFolder];
process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 3;
