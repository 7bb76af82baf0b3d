import { sha256 } from "@tallyproof/core";
import { expect, test } from "vitest";
import { ask, installSdk } from "../../chain/test/python/python.js";
import { key } from "../../validator/test/toy-subnet.js";
import { filesOf, served } from "../test/served.js";

test("an upload that the Python SDK's http_auth signs is taken", async () => {
  await installSdk();
  let now = 1_800_000_000_000;
  const { upload, send } = await served({ clock: () => now });
  now += 3000;
  const { path, method, body } = await upload("ada", filesOf("ada"));
  const request = { path, method, receiver_ss58: key("owner").address, nonce_ns: `${now}000000` };
  const [signed] = await ask([["sign_request", sha256("ada"), request, body.toString("hex")]]);
  const headers = { ...signed, "X-Tallyproof-Sha256": sha256(body) };
  expect((await send({ path, method, body, headers })).json).toHaveProperty("receipt");
});
