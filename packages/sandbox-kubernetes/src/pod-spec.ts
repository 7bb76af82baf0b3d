import type {
  V1Container,
  V1PodSpec,
  V1ResourceRequirements,
  V1VolumeMount,
} from "@kubernetes/client-node";
import type { PushedImage, SandboxLimits } from "@tallyproof/sandbox";
import type { Settings } from "./settings.js";

/** Our own programs are lent to the submission's container, so its image needs none. */
export const TOOLS = "/.tallyproof/tools";
export const BUSYBOX = `${TOOLS}/busybox`;
/** All that a workspace's folders hold, in one place to measure. */
export const SCRATCH = "/.tallyproof/scratch";

/** The container that runs the submission, and the one beside it that it cannot touch. */
export const MAIN = "main";
export const RELAY = "relay";

const HELPER_USER = 65533;
const HELPER_RESOURCES = {
  requests: { cpu: "20m", memory: "64Mi" },
  limits: { cpu: "1", memory: "512Mi" },
};

/** What differs from one submission's pod to another. */
export interface PodPlan {
  readonly image: PushedImage;
  readonly user: number;
  readonly limits: SandboxLimits;
  /** A workspace's writable folders. Otherwise the root is read-only, and only `/tmp` is not. */
  readonly folders?: readonly string[];
}

/**
 * A pod that idles until commands are run in it, so that no clock starts before it has a node and
 * its images, and no output or variable is stored in the cluster.
 */
export function submissionPod(settings: Settings, plan: PodPlan): V1PodSpec {
  const { image, user, limits, folders } = plan;
  const tools = { name: "tools", mountPath: TOOLS, readOnly: true };
  const scratch = { name: "scratch", mountPath: folders ? SCRATCH : "/tmp" };
  const mounted = folders ? outermost(folders) : ["/tmp"];
  const writable = mounted.map((path) => ({ ...scratch, mountPath: path, subPath: `root${path}` }));
  // An image's volumes would be a way round the limits on writing.
  const covers = image.volumes
    .filter((path) => !mounted.some((folder) => isWithin(path, folder)))
    .map((mountPath) => ({ name: "nothing", mountPath, readOnly: true }));
  const diskMb = limits.diskMb + (folders ? settings.workTreeMb : 0);
  const ofImage = (name: string, script: string, mounts: V1VolumeMount[]): V1Container => ({
    ...container(name, `${image.repository}@${image.digest}`, user, !folders),
    command: [BUSYBOX, "sh", "-c", script, BUSYBOX, ...(folders ?? [])],
    resources: resourcesOf(limits, diskMb, settings.overcommit),
    volumeMounts: [tools, scratch, ...mounts],
  });

  return {
    ...basePod(settings),
    initContainers: [
      {
        ...container("tools", settings.toolsImage),
        command: ["/bin/busybox", "sh", "-c", LEND_TOOLS, "/bin/busybox"],
        volumeMounts: [{ ...tools, readOnly: false }],
      },
      ...(folders ? [ofImage("work-tree", COPY_FOLDERS, [])] : []),
    ],
    containers: [
      ofImage(MAIN, IDLE, [...(folders ? writable : []), ...covers]),
      {
        ...container(RELAY, settings.relayImage),
        command: [BUSYBOX, "sh", "-c", IDLE, BUSYBOX],
        volumeMounts: [tools],
      },
    ],
    volumes: [
      { name: "tools", emptyDir: {} },
      { name: "nothing", emptyDir: {} },
      // In memory a write past the size fails at once. On disk the kubelet evicts the pod later.
      {
        name: "scratch",
        emptyDir: { sizeLimit: `${diskMb}Mi`, ...(!folders && { medium: "Memory" }) },
      },
    ],
  };
}

/** A pod that answers HTTP on `port`, for the check on isolation. */
export function probePod(settings: Settings, port: number): V1PodSpec {
  const command = ["/bin/busybox", "httpd", "-f", "-p", String(port), "-h", "/sys/kernel/mm"];
  return {
    ...basePod(settings),
    containers: [{ ...container(MAIN, settings.toolsImage), command }],
  };
}

/** Whether `path` is `folder` or lies under it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** A program that cannot be read cannot be traced either, so a submission cannot take ours over. */
const LEND_TOOLS = `$0 cp -f $0 ${BUSYBOX} && $0 chmod 711 ${BUSYBOX}`;
/** As the first process it survives `kill -9 -1`, and while it waits it reaps orphans. */
const IDLE = "while :; do $0 sleep 2147483647 & wait; done 2>/dev/null";
/** The user cannot be given the image's own folders without a capability, so it gets copies. */
const COPY_FOLDERS = `set -e
for folder; do
  [ -d "${SCRATCH}/root$folder" ] || [ ! -d "$folder" ] || [ "$folder" = / ] || {
    $0 mkdir -p "${SCRATCH}/root$folder"
    $0 cp -a "$folder/." "${SCRATCH}/root$folder"
  }
done
for folder; do $0 mkdir -p "${SCRATCH}/root$folder"; $0 chmod u+rwx "${SCRATCH}/root$folder"; done`;

function outermost(folders: readonly string[]): string[] {
  const distinct = [...new Set(folders)].filter((path) => path !== "/");
  return distinct.filter((path) => !distinct.some((other) => path.startsWith(`${other}/`)));
}

function basePod(settings: Settings): Omit<V1PodSpec, "containers"> {
  return {
    // On cgroup v2 a command that runs out of memory ends its container. Its folders outlast that.
    restartPolicy: "Always",
    terminationGracePeriodSeconds: 1,
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    dnsPolicy: "None",
    dnsConfig: { nameservers: ["127.0.0.1"] },
    hostUsers: !settings.userNamespaces,
    securityContext: { seccompProfile: { type: "RuntimeDefault" } },
    imagePullSecrets: settings.pullSecret === undefined ? [] : [{ name: settings.pullSecret }],
    nodeSelector: { ...settings.nodeSelector },
    runtimeClassName: settings.runtimeClass,
  };
}

function container(name: string, image: string, user = HELPER_USER, readOnly = true): V1Container {
  return {
    name,
    image,
    imagePullPolicy: "IfNotPresent",
    resources: HELPER_RESOURCES,
    securityContext: {
      runAsUser: user,
      runAsGroup: user,
      runAsNonRoot: user !== 0,
      readOnlyRootFilesystem: readOnly,
      allowPrivilegeEscalation: false,
      capabilities: { drop: ["ALL"] },
    },
  };
}

function resourcesOf(
  { cpus, memoryMb, diskMb }: SandboxLimits,
  storageMb: number,
  overcommit: number,
): V1ResourceRequirements {
  const share = (part: number, storage: number): Record<string, string> => ({
    cpu: `${Math.ceil((cpus * 1000) / part)}m`,
    memory: `${Math.ceil(memoryMb / part)}Mi`,
    "ephemeral-storage": `${storage}Mi`,
  });
  // The pod's limit also has to hold the copy of BusyBox.
  return { limits: share(1, storageMb + 16), requests: share(overcommit, diskMb) };
}
