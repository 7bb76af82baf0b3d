import { buffer } from "node:stream/consumers";
import { serveStatic } from "@hono/node-server/serve-static";
import { InputError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { bundleFormat, latestPolicy, objectPath, type RulesAtHand } from "@tallyproof/ledger";
import { sealedAssets, shortId } from "@tallyproof/ledger/internal";
import { importBundles } from "@tallyproof/validator";
import { sourceName } from "@tallyproof/validator/internal";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import type { SubnetInfo } from "../protocol/answers.js";
import { KeeperRefusal } from "../protocol/refusal.js";
import type { Caller } from "../protocol/signed-requests.js";
import { codeOf, type Monitor } from "../running/monitor.js";
import { signedBody } from "./body.js";
import { outcomeFinder } from "./outcomes.js";
import { cachedPage } from "./viewer.js";
import { ownerRoutes } from "./owner-routes.js";
import { Uploads, type UploadSettings } from "./uploads.js";

const MAX_BUNDLE_BYTES = 67_108_864;
const HASH = ":hash{[0-9a-f]{64}}";
/** The ledger's own files, and nothing else that may lie in its folder. */
const PUBLIC_PATHS = [
  "/ledger.jsonl",
  "/checkpoint.json",
  "/segments/*",
  "/checkpoints/*",
  "/objects/*",
];

export interface RouteSettings extends UploadSettings {
  readonly monitor: Monitor;
  readonly rules: RulesAtHand;
  readonly publicFolder: string;
  readonly viewer: (() => Promise<string>) | undefined;
}

const notFound = (what: string): KeeperRefusal =>
  new KeeperRefusal(404, "NOT_FOUND", `The keeper has no such ${what}.`);

function answerError(error: unknown, c: Context, monitor: Monitor): Response {
  const [code, route] = [codeOf(error), `${c.req.method} ${c.req.path.slice(0, 100)}`];
  // An InputError of this code is about the keeper's own disk.
  if (!(error instanceof InputError) || code === "BAD_PATH") {
    monitor.log("error", "request-failed", messageOf(error), { code, route });
    return c.json({ error: { code, message: "The keeper's own side failed. Try again." } }, 500);
  }
  const refusal = error instanceof KeeperRefusal ? error : undefined;
  if (refusal?.status !== 404)
    monitor.log("warn", "request-refused", error.message, { code, route });
  if (refusal?.retryAfter) c.header("Retry-After", String(refusal.retryAfter));
  return c.json({ error: { code, message: error.message } }, refusal?.status ?? 400);
}

const publicHeaders: MiddlewareHandler = async (c, next) => {
  // A copy that a proxy kept would look like a ledger cut short.
  if (!c.req.path.startsWith("/objects/")) c.header("Cache-Control", "no-cache");
  c.header("Access-Control-Allow-Origin", "*");
  c.header("X-Content-Type-Options", "nosniff");
  await next();
};

function minerRoutes(settings: RouteSettings): Hono {
  const { desk, monitor, maxUploadBytes, clock } = settings;
  const uploads = new Uploads(settings);
  const outcomeOf = outcomeFinder(desk.state);
  return new Hono()
    .get("/subnet", (c) => {
      const { hash, scale, ...policy } = latestPolicy(desk.state);
      const info: SubnetInfo = { policy, head: desk.state.head, time: clock(), maxUploadBytes };
      return c.json(info);
    })
    .get("/admission", async (c) =>
      c.json({ receipt: (await uploads.consider(c.req.raw)).receipt }),
    )
    .post("/submissions", async (c) => {
      const receipt = await uploads.take(c.req.raw);
      const { submission, index } = receipt.claim;
      const message = `Submission ${shortId(submission)} is record ${index}.`;
      monitor.log("info", "upload-taken", message, { submission, index });
      return c.json({ receipt });
    })
    .get(`/submissions/${HASH}`, (c) => {
      const submission = desk.state.submissions.get(c.req.param("hash"));
      if (!submission) throw notFound("submission");
      return c.json({ outcome: outcomeOf(submission) });
    });
}

function validatorRoutes({ desk, monitor, authenticate, rules }: RouteSettings): Hono {
  function requireValidator(c: Context): Promise<Caller> {
    return authenticate(c.req.raw, (hotkey) => {
      if (latestPolicy(desk.state).validators.includes(hotkey)) return;
      throw new KeeperRefusal(403, "NOT_A_VALIDATOR", "Only the policy's validators may ask this.");
    });
  }
  async function secret(c: Context, what: string, name: string | undefined): Promise<Response> {
    const { hotkey } = await requireValidator(c);
    const bytes = name && (await desk.store.private.read(name));
    if (!bytes) throw notFound(what);
    monitor.log("info", `${what}-sent`, `Sent ${c.req.path} to ${shortId(hotkey)}.`, {
      validator: hotkey,
    });
    return new Response(bytes, { headers: { "Cache-Control": "no-store" } });
  }
  return new Hono()
    .get(`/sources/${HASH}`, (c) => secret(c, "source", sourceName(c.req.param("hash"))))
    .get(`/assets/${HASH}`, (c) => {
      const hash = c.req.param("hash");
      // Hidden outcomes lie on the same shelf, and are for no validator.
      const isAsset = desk.state.policies.some(({ challenge }) =>
        sealedAssets(challenge).some((asset) => asset.hash === hash),
      );
      return secret(c, "asset", isAsset ? objectPath(hash) : undefined);
    })
    .post("/bundles", async (c) => {
      const caller = await requireValidator(c);
      const body = await buffer(signedBody(c.req.raw, caller, MAX_BUNDLE_BYTES));
      const bundle = bundleFormat.parse(body, "The bundle");
      const scores = await desk.inTurn(() => importBundles(desk, [bundle], rules));
      for (const { status, reason, ...score } of scores) {
        const level = status === "recorded" || status === "repeated" ? "info" : "warn";
        monitor.log(level, `score-${status}`, reason?.message ?? `A score is ${status}.`, score);
      }
      return c.json({ scores });
    });
}

export function keeperRoutes(settings: RouteSettings): Hono {
  const { monitor, publicFolder, viewer } = settings;
  const app = new Hono()
    .route("/", monitor.routes)
    .route("/v1", minerRoutes(settings))
    .route("/v1", validatorRoutes(settings))
    .route("/v1", ownerRoutes(settings.desk, settings.authenticate, monitor))
    .on("GET", PUBLIC_PATHS, publicHeaders, serveStatic({ root: publicFolder }))
    .notFound((c) => answerError(notFound("route or file"), c, monitor))
    .onError((error, c) => answerError(error, c, monitor));
  const page = viewer && cachedPage(settings.desk, viewer, settings.clock);
  return page ? app.get("/", async (c) => c.html(await page())) : app;
}
