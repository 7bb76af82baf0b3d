import { localSandbox } from "@tallyproof/sandbox";
import { validate } from "./validate.js";

// This isolates nothing. For strangers' code, use dockerSandbox from @tallyproof/sandbox-docker.
const sandbox = localSandbox();
try {
  const { summary, audit } = await validate(process.argv.slice(2), sandbox);
  console.table(summary.submissions, ["name", "score", "weight", "reason"]);
  console.log(JSON.stringify(summary.payload));
  console.log(`The audit says: ${audit.verdict}.`);
} finally {
  await sandbox.close();
}
