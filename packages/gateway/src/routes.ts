import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { InputError } from "@tallyproof/core";
import { hasMoreValues, MIB, readBody, tryParseJson } from "./http/body.js";
import { chatCall } from "./chat.js";
import { embeddingCall } from "./embeddings.js";
import type { ModelCall } from "./model-call.js";
import type { GatewaySettings } from "./options.js";
import { Refusal } from "./refusal.js";
import { ridgesEmbedding, ridgesInference } from "./ridges.js";

const MAX_VALUES = 50_000;
const PATH = /^(?:\/run\/([\w-]+))?(?:\/v1\/inference)?(?:\/v1)?\/+([a-z\d/]+?)\/?(?:\?.*)?$/;

/**
 * Names what a request asks for, such as `POST chat/completions`, if it may ask.
 *
 * @throws {@link Refusal}
 */
export function authorisedRoute(request: IncomingMessage, token: string): string {
  // A page in the validator's browser can reach loopback too.
  if (request.headers.origin !== undefined) {
    throw new Refusal(403, "browser-request", "The gateway does not serve web pages.");
  }
  const [, inPath, path = ""] = PATH.exec(request.url ?? "") ?? [];
  const inHeader = request.headers.authorization?.replace(/^Bearer +/i, "");
  // Ollama's clients send no key and keep no path. There the run is known by its port alone.
  if (path !== "api/embed" && !isToken(inPath, token) && !isToken(inHeader, token)) {
    throw new Refusal(401, "wrong-token", "Send this run's token, OPENAI_API_KEY, as the key.");
  }
  return `${request.method ?? ""} ${path}`;
}

function isToken(given: string | undefined, token: string): boolean {
  const [a, b] = [Buffer.from(given ?? ""), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * Reads the body of a request into the call that it stands for.
 *
 * @throws {@link Refusal}
 */
export async function readCall(
  route: string,
  request: IncomingMessage,
  settings: GatewaySettings,
): Promise<ModelCall> {
  try {
    switch (route) {
      case "POST chat/completions":
        return chatCall(await readJson(request, 4), settings);
      case "POST embeddings":
        return embeddingCall(await readJson(request, 1), settings, "openai");
      case "POST api/embed":
        return embeddingCall(await readJson(request, 1), settings, "ollama");
      case "POST api/inference":
        return ridgesInference(await readJson(request, 4), settings);
      case "POST api/embedding":
        return ridgesEmbedding(await readJson(request, 1), settings);
      default: {
        const served =
          "POST chat/completions, embeddings, api/embed, api/inference and api/embedding, and GET models and api/v1/usage";
        throw new Refusal(404, "unknown-route", `The gateway serves only ${served}.`);
      }
    }
  } catch (error) {
    throw error instanceof InputError ? new Refusal(400, "bad-request", error.message) : error;
  }
}

async function readJson(request: IncomingMessage, maxMib: number): Promise<unknown> {
  const body = await readBody(request, maxMib * MIB);
  if (!body) throw new Refusal(413, "request-too-large", `The request is over ${maxMib} MiB.`);
  const json = tryParseJson(body);
  if (json === undefined) throw new Refusal(400, "bad-request", "The request is not valid JSON.");
  if (hasMoreValues(json, MAX_VALUES)) {
    throw new Refusal(413, "request-too-large", `The request has over ${MAX_VALUES} JSON values.`);
  }
  return json;
}
