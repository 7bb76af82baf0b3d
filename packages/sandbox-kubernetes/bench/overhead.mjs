// Usage: .ci/with-cluster --no-node node packages/sandbox-kubernetes/bench/overhead.mjs [RUNS]
//
// What the adapter itself costs with RUNS (500) in flight at once, against a real API server.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { kubernetesSandbox } from "../dist/index.js";

const runs = Number(process.argv[2] ?? 500);
const program = fileURLToPath(new URL("stand-in-node.mjs", import.meta.url));
const node = spawn(process.execPath, [program, String(runs)], {
  stdio: ["pipe", "pipe", "inherit"],
});
await once(node.stdout, "data");

/** The API server's own count of the processor time that it has used. */
function serverSeconds() {
  const args = [
    "--kubeconfig",
    process.env.TALLYPROOF_ADMIN_KUBECONFIG,
    "get",
    "--raw",
    "/metrics",
  ];
  const metrics = execFileSync("kubectl", args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  return Number(/^process_cpu_seconds_total (.*)/m.exec(metrics)[1]);
}

const nothing = async () => undefined;
const pushed = {
  repository: "registry.invalid/a",
  digest: `sha256:${"0".repeat(64)}`,
  volumes: [],
};
const built = { ok: true, log: "", image: { ...pushed, command: ["true"], remove: nothing } };
const sandbox = kubernetesSandbox({
  builder: { build: async () => built, close: nothing },
  maxRuns: runs,
});
const { image } = await sandbox.build([]);

const [server, cpu, memory, start] = [
  serverSeconds(),
  process.cpuUsage(),
  process.memoryUsage.rss(),
  Date.now(),
];
const results = await Promise.all(
  Array.from({ length: runs }, () => sandbox.run(image, { timeoutMs: 900_000 })),
);
const { user, system } = process.cpuUsage(cpu);
console.log({
  runs,
  faults: results.filter(({ fault }) => fault).length,
  seconds: (Date.now() - start) / 1000,
  adapterCpuMsPerRun: (user + system) / 1000 / runs,
  adapterMibPerRun: (process.resourceUsage().maxRSS * 1024 - memory) / 2 ** 20 / runs,
  apiServerCpuMsPerRun: ((serverSeconds() - server) * 1000) / runs,
});
await sandbox.close();
node.stdin.end();
