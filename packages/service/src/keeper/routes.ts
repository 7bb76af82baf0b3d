import { serveStatic } from "@hono/node-server/serve-static";
import { InputError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { latestPolicy } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";

import { type Context, Hono, type MiddlewareHandler } from "hono";
import type { SubnetInfo } from "../protocol/answers.js";
import { KeeperRefusal, notFound } from "../protocol/refusal.js";

import { codeOf, type Monitor } from "../running/monitor.js";

import { outcomeFinder } from "./outcomes.js";

import { ownerRoutes } from "./owner-routes.js";
import { Uploads, type UploadSettings } from "./uploads.js";
import { validatorRoutes, type ValidatorSettings } from "./validator-routes.js";
import { cachedPage } from "./viewer.js";

/** The ledger's own files, and nothing else that may lie in its folder. */
const PUBLIC_PATHS = [
  "/ledger.jsonl",
  "/checkpoint.json",
  "/segments/*",
  "/checkpoints/*",
  "/objects/*",
];

interface RouteSettings extends UploadSettings, ValidatorSettings {
  readonly publicFolder: string;
  readonly viewer: (() => Promise<string>) | undefined;
}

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
    .get("/submissions/:id", (c) => {
      const submission = desk.state.submissions.get(c.req.param("id"));
      if (!submission) throw notFound("submission");
      return c.json({ outcome: outcomeOf(submission) });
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
