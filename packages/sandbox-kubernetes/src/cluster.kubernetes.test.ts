import { spawn } from "node:child_process";
import { once } from "node:events";
import type { SandboxImage } from "@tallyproof/sandbox";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { nodeImage } from "../../sandbox-docker/test/engine.js";
import { imageOf } from "../../sandbox-docker/test/submissions.js";
import {
  clusterContents,
  clusterSandbox,
  clusterSettings,
  evictSubmissions,
  kubectl,
  patiently,
  testSandbox,
} from "../test/cluster.js";

const sandbox = clusterSandbox();
let image: SandboxImage;
beforeAll(async () => {
  const lines = `FROM ${nodeImage} AS base\nONBUILD VOLUME /data\nFROM base\nCMD eval "$SCRIPT"`;
  image = await imageOf(sandbox, lines);
});
afterAll(() => sandbox.close());
const run = (SCRIPT: string) => sandbox.run(image, { env: { SCRIPT } });

test("a pod runs the sealed digest, holds no token, and cannot trace our script", async () => {
  const SCRIPT = `ls /var/run/secrets; touch /data/x; ls /proc/$PPID/fd/0 -L; echo done; sleep 600`;
  const service = await sandbox.start(image, { env: { SCRIPT } });
  await expect.poll(() => service.logs(), patiently).toContain("done");
  await expect.poll(() => service.logs()).toMatch(/No such file.*Read-only.*Permission denied/s);
  const path = '{.items[*].status.containerStatuses[?(@.name=="main")].imageID}';
  expect(await kubectl(`get pods -o jsonpath=${path}`)).toContain(
    `${clusterSettings.repository}@${image.digest}`,
  );
  await service.stop();
});

test("large outputs arrive whole", async () => {
  const workspace = await sandbox.open(image);
  for (let round = 0; round < 8; round++) {
    const { stdout, fault } = await workspace.exec(["head", "-c", "8000000", "/dev/zero"]);
    expect([stdout.length, fault]).toEqual([8_000_000, undefined]);
  }
  await workspace.stop();
});

test("a workspace keeps its files when a command runs out of memory, and its eviction is ours", async () => {
  const workspace = await sandbox.open(image, { limits: { memoryMb: 64 } });
  const sh = (line: string) => workspace.exec(["sh", "-c", line]);
  const hog = await sh("echo kept > note; node -e 'Buffer.alloc(2e8, 1)'");
  expect(hog.fault?.code).toBe("out-of-memory");
  expect(String((await sh("cat note")).stdout)).toBe("kept\n");

  const evicted = expect(sh("sleep 600")).rejects.toMatchObject({ code: "POD_LOST" });
  await evictSubmissions();
  await evicted;
  await workspace.stop();
});

test("a pod that the kubelet evicts for its disk is the submission's fault", async () => {
  const small = testSandbox({ workTreeMb: 1 });
  const workspace = await small.open(await imageOf(small, ""), { user: 0, limits: { diskMb: 4 } });
  // Outside the folders that we measure ourselves.
  const fill = "for n in $(seq 10); do head -c 5000000 /dev/zero > /etc/$n; done; sleep 600";
  const { fault } = await workspace.exec(["sh", "-c", fill], { timeoutMs: 300_000 });
  expect(fault?.code).toBe("disk-limit");
});

test("a full quota is waited out", async () => {
  await kubectl("create quota full --hard pods=0");
  const result = run("echo ran");
  expect(
    await Promise.race([result, new Promise((wake) => setTimeout(wake, 5000))]),
  ).toBeUndefined();
  await kubectl("delete quota full");
  expect(String((await result).stdout)).toBe("ran\n");
});

test("an image that cannot start is a crash, and one that cannot be pulled is ours", async () => {
  const broken = await imageOf(sandbox, "RUN rm -r /tmp && touch /tmp\nCMD true");
  expect((await sandbox.run(broken)).fault?.code).toBe("crash");

  const lost = await imageOf(sandbox, "CMD true");
  const repository = clusterSettings.repository.replace("/", "/v2/");
  await fetch(`http://${repository}/manifests/${lost.digest}`, { method: "DELETE" });
  await expect(sandbox.run(lost)).rejects.toMatchObject({ code: "PULL_FAILED" });
});

test("a namespace in which nothing enforces the policy is refused", async () => {
  const kubeconfig = process.env.TALLYPROOF_ADMIN_KUBECONFIG;
  const open = testSandbox({ namespace: "default", kubeconfig });
  await expect(imageOf(open, "")).rejects.toMatchObject({ code: "NOT_ISOLATED" });
});

test("the cluster removes what a killed process left", async () => {
  await sandbox.close();
  const built = (name: string) => new URL(`../../${name}/dist/index.js`, import.meta.url);
  const program = `
    import { dockerBuilder } from "${built("sandbox-docker")}";
    import { kubernetesSandbox } from "${built("sandbox-kubernetes")}";
    const settings = ${JSON.stringify(clusterSettings)};
    const sandbox = kubernetesSandbox({ ...settings, builder: dockerBuilder(settings), leaseMs: 20000 });
    const bytes = Buffer.from("FROM ${nodeImage}");
    await sandbox.open((await sandbox.build([{ path: "Dockerfile", bytes }])).image);
    console.log("open");`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");
  child.kill("SIGKILL");
  expect(await clusterContents()).toContainEqual(expect.stringContaining("pod/submission"));
  await expect.poll(clusterContents, patiently).toEqual([]);
});
