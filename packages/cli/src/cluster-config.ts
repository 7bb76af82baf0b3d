import { InputError } from "@tallyproof/core";
import type { KubernetesSandboxOptions } from "@tallyproof/sandbox-kubernetes";
import * as z from "zod";

/** The config's `kubernetes`, and what `--cluster FILE` holds. */
export interface ClusterConfig extends Omit<KubernetesSandboxOptions, "builder" | "kubeconfig"> {
  /** Where images are pushed, such as `registry.example.com/submissions`. */
  readonly repository: string;
}

/** Reads a {@link ClusterConfig}. The adapter checks the ranges. */
export function clusterConfigSchema(): z.ZodType<ClusterConfig> {
  const [name, number] = [z.string().min(1).optional(), z.number().optional()];
  return z.strictObject({
    repository: z.string().min(1),
    namespace: name,
    context: name,
    maxRuns: number,
    startTimeoutMs: number,
    leaseMs: number,
    overcommit: number,
    userNamespaces: z.boolean().optional(),
    workTreeMb: number,
    relayImage: name,
    toolsImage: name,
    pullSecret: name,
    nodeSelector: z.record(z.string(), z.string()).optional(),
    runtimeClass: name,
  });
}

/** The registry's login, from `TALLYPROOF_REGISTRY_LOGIN`. */
export function registryLogin(login = ""): { username: string; password: string } | undefined {
  if (login === "") return undefined;
  const [, username, password] = /^([^:]+):(.+)$/.exec(login.trim()) ?? [];
  if (username !== undefined && password !== undefined) return { username, password };
  throw new InputError("INVALID_LOGIN", "TALLYPROOF_REGISTRY_LOGIN is not USER:PASSWORD.");
}
