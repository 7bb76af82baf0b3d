import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { sha256 } from "@tallyproof/core";
import { expect, onTestFinished, test } from "vitest";
import { resolveEndpoint } from "./endpoint.js";

const meta = (Host: string) => JSON.stringify({ Endpoints: { docker: { Host } } });

function homeWith(config: string) {
  const HOME = mkdtempSync(join(tmpdir(), "docker-home-"));
  onTestFinished(() => rmSync(HOME, { recursive: true }));
  const files = {
    "config.json": config,
    [`contexts/meta/${sha256("colima")}/meta.json`]: meta("unix:///colima.sock"),
    [`contexts/meta/${sha256("far")}/meta.json`]: meta("tcp://far.invalid"),
    [`contexts/tls/${sha256("far")}/docker/ca.pem`]: "authority",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(HOME, ".docker", path)), { recursive: true });
    writeFileSync(join(HOME, ".docker", path), text);
  }
  return HOME;
}

test("DOCKER_HOST comes first, then DOCKER_CONTEXT, then the current context", () => {
  const HOME = homeWith('\uFEFF{"currentContext": "colima"}\r\n');
  const addressOf = (env: object) => resolveEndpoint({ HOME, ...env }).address;
  expect(addressOf({})).toBe("unix:///colima.sock");
  expect(addressOf({ DOCKER_CONTEXT: "far" })).toBe("tcp://far.invalid");
  expect(addressOf({ DOCKER_CONTEXT: "far", DOCKER_HOST: "unix:///a" })).toBe("unix:///a");
  expect(addressOf({ DOCKER_CONTEXT: "default" })).toMatch(/docker\.sock$/);
});

test("a context's certificates are used", () => {
  expect(resolveEndpoint({ HOME: homeWith(""), DOCKER_CONTEXT: "far" })).toMatchObject({
    secure: true,
    connection: { port: 2376, ca: Buffer.from("authority"), rejectUnauthorized: true },
  });
});

test.each([
  ['{"currentContext": "gone"}', 'The Docker context "gone" is not in'],
  ['{"currentContext": 1}', "config.json is not as Docker writes it"],
  ["{", "config.json"],
])("the config %s is refused, and no other engine is tried", (config, words) => {
  expect(() => resolveEndpoint({ HOME: homeWith(config) })).toThrow(words);
});
