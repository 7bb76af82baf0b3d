import { expect, test } from "vitest";
import { PREPARED_DOCKERFILE, prepareContext } from "./build-context.js";
import { errorOf } from "./build.js";

function prepare(dockerfile: string, network = false) {
  const files = [{ path: "Dockerfile", bytes: Buffer.from(dockerfile) }];
  const context = prepareContext(files, { labels: ["a=1"], network });
  return new TextDecoder().decode(context.find(({ path }) => path === PREPARED_DOCKERFILE)?.bytes);
}

test("every stage is labelled, and again after the submission's own labels", () => {
  expect(prepare("\uFEFFARG B\r\nfrom \\\r\n $B\r\nLABEL a=2\r\nFROM y\r\n")).toBe(
    "# escape=\\\nARG B\nFROM $B\nLABEL a=1\nLABEL a=2\nLABEL a=1\nFROM y\nLABEL a=1\n",
  );
});

test.each([
  "ADD http://files.invalid/x /x",
  'add ["http\\u003a//files.invalid/x", "/x"]',
  "ADD $URL /x",
  "ONBUILD ADD http://files.invalid/x /x",
  "AD\\\nD http://files.invalid/x /x",
])("%j needs a build network", (line) => {
  expect(() => prepare(line)).toThrow("this build has no network");
  expect(() => prepare(line, true)).not.toThrow();
});

test("ADD of a plain path needs none", () => {
  expect(prepare("ADD --chown=1:1 src/*.js /app/")).toContain("ADD --chown=1:1 src/*.js /app/");
});

test("a missing Dockerfile is named", () => {
  expect(() => prepareContext([], { labels: [], network: false })).toThrow(
    "There is no Dockerfile",
  );
});

test.each([
  [{ message: 'Get "https://registry-1.docker.io/v2/": dial tcp: i/o timeout' }, "Infrastructure"],
  [{ message: "toomanyrequests: You have reached your pull rate limit." }, "Infrastructure"],
  [{ message: "write /var/lib/docker/tmp/x: no space left on device" }, "Infrastructure"],
  [{ message: "pull access denied for nope, repository does not exist" }, "Input"],
  [{ message: "COPY failed: stat toomanyrequests: no space left on device" }, "Input"],
  [{ code: 1, message: "toomanyrequests" }, "Input"],
])("the build error %j is an %sError", (detail, kind) => {
  expect(errorOf(detail).name).toBe(`${kind}Error`);
});
