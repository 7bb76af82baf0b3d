// Helpers for every `*.kubernetes.test.ts`, which run under `.ci/with-cluster`.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { dockerBuilder } from "../../sandbox-docker/src/index.js";
import { kubernetesSandbox, type KubernetesSandboxOptions } from "../src/index.js";

const { env } = process;

/** The one small node holds several pods only if they reserve less than their limits. */
export const clusterSettings = {
  repository: env.TALLYPROOF_REPOSITORY ?? "",
  relayImage: env.TALLYPROOF_RELAY_IMAGE,
  toolsImage: env.TALLYPROOF_TOOLS_IMAGE,
  overcommit: 8,
};

export function clusterSandbox(options?: Partial<KubernetesSandboxOptions>) {
  const builder = dockerBuilder(clusterSettings);
  return kubernetesSandbox({ builder, ...clusterSettings, ...options });
}

/** A sandbox that is closed when the current test ends. */
export function testSandbox(options?: Partial<KubernetesSandboxOptions>) {
  const sandbox = clusterSandbox(options);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** Runs `kubectl` as the administrator, and returns the words that it prints. */
export async function kubectl(command: string, stdin = "") {
  const admin = [
    "--kubeconfig",
    env.TALLYPROOF_ADMIN_KUBECONFIG ?? "",
    "--namespace",
    "tallyproof",
  ];
  const running = promisify(execFile)("kubectl", [...admin, ...command.split(" ")]);
  running.child.stdin?.on("error", () => undefined).end(stdin);
  return (await running).stdout.split(/\s+/).filter(Boolean);
}

/** Evicts every pod of a submission, as draining a node does. */
export async function evictSubmissions() {
  for (const pod of await kubectl("get pods -l tallyproof.role=submission -o name")) {
    const name = pod.replace("pod/", "");
    const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name } };
    const path = `/api/v1/namespaces/tallyproof/pods/${name}/eviction`;
    await kubectl(`create --raw ${path} -f -`, JSON.stringify(eviction)).catch(() => undefined);
  }
}

/** Every pod and job in the cluster. */
export const clusterContents = () => kubectl("get pods,jobs --all-namespaces -o name");

/** The tags of the submissions' images in the registry. */
export async function pushedImages() {
  const reply = await fetch(`http://${clusterSettings.repository.replace("/", "/v2/")}/tags/list`);
  return ((await reply.json()) as { tags?: string[] | null }).tags ?? [];
}

export const patiently = { timeout: 240_000, interval: 2000 };
