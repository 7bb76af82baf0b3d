// The statuses are those that Kubernetes 1.34 gives. `npm run test:kubernetes` brings most about.
import { InfrastructureError } from "@tallyproof/core";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Behaviour, type Running, running, standInSandbox } from "../test/stand-in-cluster.js";
import { ClusterRefusal } from "./cluster.js";

beforeEach(() => {
  vi.useFakeTimers({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"],
  });
});
afterEach(() => {
  vi.useRealTimers();
});

/** Lets time pass until `work` is done, and says whose fault it was. */
async function blameFor(work: Promise<{ fault?: { owner: string; code: string } }>) {
  let blame: string | undefined;
  work.then(
    ({ fault }) => (blame = fault ? `${fault.owner} ${fault.code}` : "nobody"),
    (error) => (blame = `${error instanceof InfrastructureError ? "ours" : "bug"} ${error.code}`),
  );
  while (blame === undefined) {
    await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(1000);
  }
  return blame;
}

async function blameOfRun(behaviour: Behaviour) {
  const { sandbox, image, pods } = standInSandbox(behaviour);
  const blame = await blameFor(sandbox.run(await image()));
  expect([...pods.keys()]).toEqual([]);
  return blame;
}

const later = (act: () => void) => void setTimeout(act, 5000);
const disrupted = (reason: string) => [{ type: "DisruptionTarget", status: "True", reason }];
const overfull = 'Usage of EmptyDir volume "scratch" exceeds the limit "2Mi". ';

test.each<[string, string, (command: Running) => unknown]>([
  ["ends well", "nobody", (it) => it.exit(0)],
  ["fails", "submission crash", (it) => it.exit(1)],
  ["hangs", "submission timeout", () => undefined],
  ["is killed alone", "submission out-of-memory", (it) => it.exit(137)],
  ["is killed with its container", "submission out-of-memory", (it) => it.cut(137)],
  ["signals our script", "submission crash", (it) => it.cut(143)],
  [
    "is killed for memory, and its exit code is lost",
    "submission out-of-memory",
    (it) => {
      it.cut();
      later(() => it.report({ containerStatuses: [{ ...running("main"), restartCount: 1 }] }));
    },
  ],
  [
    "overfills its disk",
    "submission disk-limit",
    (it) => [
      it.killPod(),
      later(() => it.report({ phase: "Failed", reason: "Evicted", message: overfull })),
    ],
  ],
  [
    "is evicted through the API",
    "ours POD_LOST",
    (it) => [it.report({ conditions: disrupted("EvictionByEvictionAPI") }), it.killPod()],
  ],
  [
    "is evicted by a full node, which says so late",
    "ours POD_LOST",
    (it) => {
      it.killPod();
      const message = "The node was low on resource: ephemeral-storage. It has no limit.";
      const conditions = disrupted("TerminationByKubelet");
      later(() => it.report({ phase: "Failed", reason: "Evicted", message, conditions }));
    },
  ],
  ["is deleted", "ours POD_LOST", (it) => [it.report(), it.killPod()]],
  [
    "fails because its relay went first",
    "ours POD_LOST",
    (it) => [it.freeze(), it.exit(1), it.report()],
  ],
  ["seems to hang, on a lost node", "ours POD_UNREACHABLE", (it) => it.freeze()],
  [
    "has its output cut short, with status 0",
    "ours OUTPUT_CUT_SHORT",
    (it) => [it.print("half"), it.cut(0)],
  ],
  ["loses its connection", "ours OUTPUT_CUT_SHORT", (it) => it.cut()],
])("a command that %s: %s", async (_, blame, onCommand) => {
  expect(await blameOfRun({ onCommand })).toBe(blame);
});

const waiting = (name: string, reason: string) => ({
  ...running(name),
  state: { waiting: { reason } },
});
const refuse = (status: number, reason: string) => () => {
  throw new ClusterRefusal(status, reason);
};

test.each<[string, string, Behaviour["onCreate"]]>([
  ["finds no node", "ours POD_NOT_STARTED", () => ({ phase: "Pending" })],
  [
    "cannot be pulled",
    "ours PULL_FAILED",
    () => ({ containerStatuses: [waiting("main", "ImagePullBackOff")] }),
  ],
  [
    "is turned away by its node",
    "ours POD_LOST",
    () => ({ phase: "Failed", reason: "Evicted", message: overfull }),
  ],
  ["meets a quota that stays full", "ours QUOTA_FULL", refuse(403, "exceeded quota: pods")],
  ["is forbidden", "ours CLUSTER_REFUSED", refuse(403, "violates PodSecurity")],
  [
    "has an image that cannot start, beside ours that can",
    "submission crash",
    () => ({ containerStatuses: [waiting("main", "CreateContainerError"), running("relay")] }),
  ],
  [
    "has no container that can start",
    "ours POD_NOT_STARTED",
    () => ({
      containerStatuses: ["main", "relay"].map((name) => waiting(name, "CreateContainerError")),
    }),
  ],
])("a pod that %s: %s", async (_, blame, onCreate) => {
  expect(await blameOfRun({ onCreate })).toBe(blame);
});

test("time spent waiting for quota is on no submission's clock", async () => {
  const freeAt = Date.now() + 300_000;
  const onCreate = () => (Date.now() < freeAt ? refuse(403, "exceeded quota: pods")() : undefined);
  expect(await blameOfRun({ onCreate, onCommand: (it) => it.exit(0) })).toBe("nobody");
  expect(Date.now()).toBeGreaterThan(freeAt);
});

test("an API server that goes away is ours, also for a service", async () => {
  let command!: Running;
  const { sandbox, image, cluster } = standInSandbox({ onCommand: (it) => (command = it) });
  const service = await sandbox.start(await image());
  expect(await service.fault()).toBeUndefined();
  await new Promise(setImmediate);
  cluster.readPod = () => Promise.reject(new InfrastructureError("CLUSTER_UNAVAILABLE", "Down."));
  command.killPod();
  expect(await blameFor(service.fault().then((fault) => ({ fault })))).toBe(
    "ours CLUSTER_UNAVAILABLE",
  );
  await service.stop();
});

test.each<[string, string, Behaviour["reaches"]]>([
  ["enforces nothing", "NOT_ISOLATED", () => true],
  ["only keeps callers out", "NOT_ISOLATED", (_, to) => to === "probe"],
  ["only keeps submissions in", "NOT_ISOLATED", (from) => from === "probe"],
  ["carries nothing at all", "ISOLATION_UNPROVEN", () => false],
])("a network that %s is refused", async (_, code, reaches) => {
  const { image, pods } = standInSandbox({ reaches });
  await expect(image()).rejects.toMatchObject({ name: "InfrastructureError", code });
  expect(pods.size).toBe(0);
});

test("no more than maxRuns are in flight, and closing removes everything", async () => {
  const inFlight: number[] = [];
  function onCommand(it: Running) {
    inFlight.push(pods.size);
    later(() => it.exit(0));
  }
  const { sandbox, image, pods, jobs } = standInSandbox({ onCommand }, { maxRuns: 2 });
  const built = await image();
  const runs = Array.from({ length: 5 }, () => sandbox.run(built));
  expect(await blameFor(Promise.all(runs).then(([first]) => first))).toBe("nobody");
  expect([inFlight.length, Math.max(...inFlight)]).toEqual([5, 2]);

  await sandbox.start(built);
  await sandbox.close();
  expect([pods.size, jobs.size]).toEqual([0, 0]);
});

test("the lease is kept ahead of the clock, and taken anew once it is lost", async () => {
  const { sandbox, image, jobs } = standInSandbox({ onCommand: (it) => it.exit(0) });
  const built = await image();
  await vi.advanceTimersByTimeAsync(600_000);
  expect([...jobs.values()]).toEqual([900]);
  jobs.clear();
  await vi.advanceTimersByTimeAsync(60_000);
  await sandbox.run(built);
  expect([...jobs.values()]).toEqual([300]);
});
