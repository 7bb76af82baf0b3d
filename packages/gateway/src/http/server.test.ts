import { expect, onTestFinished, test } from "vitest";
import { listen, sendJson } from "./server.js";

test("an idle connection is left for the client to close", async () => {
  const server = await listen("server", {}, async (_, response) => sendJson(response, 200, {}));
  onTestFinished(() => server.close());
  const { headers } = await fetch(server.url);
  expect([headers.get("connection"), headers.get("keep-alive")]).toEqual(["keep-alive", null]);
});
