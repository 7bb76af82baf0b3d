import { randomBytes, randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Fault, ModelUsage } from "@tallyproof/core";
import { listen, sendJson } from "./http/server.js";
import { modelEnvironment } from "./environment.js";
import { Meter } from "./meter.js";
import { type GatewayOptions, gatewaySettings } from "./options.js";
import { Refusal } from "./refusal.js";
import { ridgesEnvironment, ridgesStatus, ridgesUsage } from "./ridges.js";
import { authorisedRoute, readCall } from "./routes.js";
import { Upstream } from "./upstream.js";

/** What the gateway saw of a run. Nothing in it is the submission's word. */
export interface GatewayRecord {
  readonly usage: ModelUsage;
  /** How many requests were refused, by reason code, such as `budget-spent`. */
  readonly refusals: Readonly<Record<string, number>>;
  /** Present if the upstream failed the run. That is our fault, and the run must not be scored. */
  readonly outage?: Fault;
}

/** The frozen model, served to one run. */
export interface Gateway {
  readonly port: number;
  /** Its origin on this machine, such as `http://127.0.0.1:40123`. */
  readonly url: string;
  readonly token: string;
  /** Aborts with an `InfrastructureError` on an outage, so that the run can stop early. */
  readonly outage: AbortSignal;
  /** The variables to start a submission with. `origin` is `url` as the submission sees it. */
  environment(origin?: string): Record<string, string>;
  /** The further variables that an agent written for Ridges reads. */
  ridgesEnvironment(origin?: string): Record<string, string>;
  /** What the run has spent so far. */
  usage(): ModelUsage;
  /** Stops serving, settles whose fault any unanswered request was, and gives the record. */
  close(): Promise<GatewayRecord>;
}

// Each holds up to 4 MiB while it waits for its turn.
const MAX_OPEN_REQUESTS = 64;

/**
 * Starts a gateway for one run: an OpenAI-compatible API that serves only the frozen model, keeps
 * the upstream's key to itself, and counts and limits what the run spends.
 *
 * @throws `InputError` for a bad option, and `InfrastructureError` if it cannot listen.
 * @example
 * const gateway = await startGateway({ upstream: "http://localhost:11434/v1", model: "qwen3:32b" });
 * // Run the submission with gateway.environment(), then:
 * const { usage, outage } = await gateway.close();
 */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const settings = gatewaySettings(options);
  const { model } = settings.chat;
  const token = options.token ?? `tp-${randomBytes(24).toString("hex")}`;
  const runId = randomUUID();
  const meter = new Meter(settings);
  const upstream = new Upstream(settings, meter, options.signal);
  const refusals: Record<string, number> = {};
  const open = new Set<Promise<void>>();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const caller = new AbortController();
    response.on("close", () => {
      caller.abort();
    });
    const route = authorisedRoute(request, token);
    if (open.size >= MAX_OPEN_REQUESTS) {
      throw new Refusal(429, "too-many-requests", `Keep to ${MAX_OPEN_REQUESTS} requests at once.`);
    }
    if (route === "GET models") {
      const data = [{ id: model, object: "model", created: 0, owned_by: "tallyproof" }];
      sendJson(response, 200, { object: "list", data });
      return;
    }
    const usage = ridgesUsage(route, runId, meter.usage(), settings);
    if (usage) {
      sendJson(response, 200, usage);
      return;
    }
    await answerCall(route, request, response, caller.signal).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(ridgesStatus(route, error), error.code, error.message);
    });
  }

  async function answerCall(
    route: string,
    request: IncomingMessage,
    response: ServerResponse,
    signal: AbortSignal,
  ): Promise<void> {
    const call = await readCall(route, request, settings);
    await meter.admit(call, signal);
    try {
      const answer = await upstream.answer(call, signal);
      const { contentType, body } = answer.render(meter.chargeAnswered(call, answer));
      response.writeHead(200, { "content-type": contentType }).end(body);
    } finally {
      meter.release(call);
    }
  }

  const listener = await listen("model gateway", options, (request, response) => {
    const served = serve(request, response).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      const { status, code, message } = error;
      refusals[code] = (refusals[code] ?? 0) + 1;
      // OpenAI's clients read `error`, and Ridges' `detail`.
      sendJson(response, status, { error: { message, type: code, code }, detail: message });
    });
    open.add(served);
    return served.finally(() => open.delete(served));
  });

  return {
    port: listener.port,
    url: listener.url,
    token,
    outage: upstream.down,
    environment: (origin = listener.url) => modelEnvironment(origin, token, model),
    ridgesEnvironment: (origin = listener.url) =>
      ridgesEnvironment(`${origin}/run/${token}`, runId, settings),
    usage: () => meter.usage(),
    async close() {
      await listener.close();
      await Promise.allSettled(open);
      const record = { usage: meter.usage(), refusals };
      return upstream.outage ? { ...record, outage: upstream.outage } : record;
    },
  };
}
