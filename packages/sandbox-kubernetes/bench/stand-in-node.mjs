// Plays a kubelet of any size to a real API server: it marks pods as running and answers execs, and
// runs nothing. Commands end once `runs` of them are in flight.
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { dirname, join } from "node:path";
import { CoreV1Api, KubeConfig, makeInformer } from "@kubernetes/client-node";
import { WebSocketServer } from "ws";

const runs = Number(process.argv[2]);
const file = process.env.TALLYPROOF_ADMIN_KUBECONFIG;
const config = new KubeConfig();
config.loadFromFile(file);
const api = config.makeApiClient(CoreV1Api);
const namespace = "tallyproof";

const status = {
  addresses: [{ type: "Hostname", address: "localhost" }],
  daemonEndpoints: { kubeletEndpoint: { Port: 10250 } },
};
await api.createNode({ body: { metadata: { name: "localhost" }, status } });

const pods = makeInformer(config, `/api/v1/namespaces/${namespace}/pods`, () =>
  api.listNamespacedPod({ namespace }),
);
pods.on("add", async ({ metadata: { name, labels }, spec }) => {
  const body = { metadata: { name }, target: { name: "localhost" } };
  await api.createNamespacedPodBinding({ namespace, name, body });
  const containerStatuses = spec.containers.map(({ name, image }) => ({
    ...{ name, image, imageID: image, ready: true, restartCount: 0 },
    state: { running: {} },
  }));
  const podIP = labels["tallyproof.role"] === "probe" ? "127.0.0.2" : "127.0.0.3";
  const value = { phase: "Running", podIP, containerStatuses };
  await api.patchNamespacedPodStatus({
    namespace,
    name,
    body: [{ op: "add", path: "/status", value }],
  });
});
pods.on("update", ({ metadata: { name, deletionGracePeriodSeconds } }) => {
  if (!deletionGracePeriodSeconds) return;
  api.deleteNamespacedPod({ namespace, name, gracePeriodSeconds: 0 }).catch(() => undefined);
});
pods.on("error", () => pods.start());
await pods.start();

const endings = [];
const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(dirname(file), name)));
const server = createServer({ key, cert }).listen(10250, "127.0.0.1", () => console.log("ready"));
new WebSocketServer({ server }).on("connection", (socket, { url }) => {
  const command = new URL(url, "https://localhost").searchParams.getAll("command");
  const print = (stream, text) =>
    socket.send(Buffer.concat([Buffer.of(stream), Buffer.from(text)]));
  if (command[0] === "node") {
    print(1, "ready\n");
    socket.on("message", () => print(1, "pong\n"));
  } else if (command[0] === "/bin/busybox") {
    const isOpen = url.includes("/probe-") && command.at(-1) === "127.0.0.2";
    print(1, isOpen || command.at(-1) === "127.0.0.1" ? "reached\n" : "refused\n");
  } else {
    socket.once("message", (script) => {
      const [, mark] = /printf %s '([^']+)'/.exec(String(script));
      print(1, `${mark}run`);
      endings.push(() => [1, 2].forEach((stream) => print(stream, `${mark}000`)));
      if (endings.length === runs) for (const end of endings.splice(0)) end();
    });
  }
});
process.stdin.resume().on("end", () => process.exit());
