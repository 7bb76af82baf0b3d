import { DEFAULT_LIMITS, type Environment, type SandboxLimits } from "@tallyproof/sandbox";

export const MIB = 1_048_576;

/** What differs from one of our containers to another. */
export interface ContainerSpec {
  readonly image: string;
  readonly user: number;
  readonly limits: SandboxLimits;
  readonly env?: Environment;
  /** Default: the image's own. */
  readonly command?: readonly string[];
  /** The container whose network to share. Default: none at all. */
  readonly networkOf?: string;
  /** A workspace may write wherever its user may. Otherwise only `/tmp` is writable. */
  readonly writable?: boolean;
  /** The image's `VOLUME`s. They would be a way round the read-only root, so they are covered. */
  readonly volumes?: readonly string[];
  /** Whether the engine removes it as soon as it exits. */
  readonly autoRemove?: boolean;
  /** Whether it sees the real path of its cgroup. */
  readonly seesCgroups?: boolean;
}

/** A container of our own that runs `program` on Node, as a user that no submission has. */
export function helperSpec(image: string, program: string): ContainerSpec {
  return {
    image,
    user: 65533,
    limits: { ...DEFAULT_LIMITS, memoryMb: 512, cpus: 1, pids: 64, openFiles: 4096, diskMb: 1 },
    command: ["node", "-e", program],
    autoRemove: true,
  };
}

/** Variables as the engine takes them. */
export function environmentList(env: Environment = {}): string[] {
  return Object.entries(env).map(([name, value]) => `${name}=${value}`);
}

/** The body of a request to create a container. Every restriction is set here. */
export function containerConfig(spec: ContainerSpec, engineCpus: number): object {
  const { limits, user, writable = false, volumes = [] } = spec;
  return {
    Image: spec.image,
    User: `${user}:${user}`,
    Env: environmentList(spec.env),
    ...(spec.command && { Entrypoint: spec.command, Cmd: [], WorkingDir: "/" }),
    Healthcheck: { Test: ["NONE"] },
    // Its stdin ends when our connection does.
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    HostConfig: {
      Init: true,
      AutoRemove: spec.autoRemove ?? false,
      ...(spec.seesCgroups && { CgroupnsMode: "host" }),
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      NetworkMode: spec.networkOf === undefined ? "none" : `container:${spec.networkOf}`,
      // Test runners use /dev/shm.
      IpcMode: writable ? "private" : "none",
      ...(!writable && readOnlyRoot(limits.diskMb, volumes)),
      Memory: limits.memoryMb * MIB,
      MemorySwap: limits.memoryMb * MIB,
      // The engine refuses a limit above what it has.
      NanoCpus: Math.round(Math.min(limits.cpus, engineCpus) * 1e9),
      PidsLimit: limits.pids,
      Ulimits: [
        { Name: "nofile", Soft: limits.openFiles, Hard: limits.openFiles },
        { Name: "core", Soft: 0, Hard: 0 },
      ],
      // Output comes to us, where it is counted, and never to the engine's disk.
      LogConfig: { Type: "none" },
    },
  };
}

function readOnlyRoot(diskMb: number, volumes: readonly string[]): object {
  return {
    ReadonlyRootfs: true,
    Tmpfs: {
      ...Object.fromEntries(volumes.map((path) => [path, "ro"])),
      "/tmp": `rw,noexec,nosuid,nodev,mode=1777,size=${diskMb}m`,
    },
  };
}
