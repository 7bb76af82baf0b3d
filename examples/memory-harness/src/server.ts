import { createServer, type IncomingMessage, type Server } from "node:http";
import { json } from "node:stream/consumers";
import type { Harness } from "./harness.ts";
import type { RunRequest, SeedRequest } from "./protocol.ts";

const { HOST = "0.0.0.0" } = process.env;

/** Serves a harness over HTTP. Port 0 takes any free one. */
export function serve(harness: Harness, port = Number(process.env.PORT ?? 8080)): Server {
  async function route(request: IncomingMessage): Promise<[status: number, body: unknown]> {
    switch (`${request.method ?? ""} ${request.url ?? ""}`) {
      case "GET /health":
        return [200, { status: "ok" }];
      case "POST /seed":
        return [200, harness.seed((await json(request)) as SeedRequest)];
      case "POST /run":
        return [200, await harness.run((await json(request)) as RunRequest)];
      default:
        return [404, { error: "The routes are GET /health, POST /seed and POST /run." }];
    }
  }

  return createServer((request, response) => {
    void route(request)
      .catch((error: unknown) => [400, { error: String(error) }] as const)
      .then(([status, body]) => {
        response.writeHead(status, { "content-type": "application/json" });
        response.end(JSON.stringify(body));
      });
  }).listen(port, HOST);
}
