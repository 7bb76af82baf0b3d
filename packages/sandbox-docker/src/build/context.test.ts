import { expect, test } from "vitest";
import { baseImagesOf } from "./base-images.js";
import { needsBuildKit, readDockerfile, refuseRemoteAdd, rewriteDockerfile } from "./context.js";

const read = (text: string) => readDockerfile([{ path: "Dockerfile", bytes: Buffer.from(text) }]);
const first = (text: string) => read(text).instructions[0];

test("every stage is labelled, and again after the submission's own labels", () => {
  const dockerfile = read("\uFEFFARG B\r\nfrom \\\r\n $B\r\nLABEL a=2\r\nFROM y\r\n");
  expect(rewriteDockerfile(dockerfile, { a: "1" })).toBe(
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
  expect(() => refuseRemoteAdd(first(line))).toThrow("this build has no network");
});

test("ADD of a plain path needs none", () => {
  expect(() => refuseRemoteAdd(first("ADD --chown=1:1 src/*.js /app/"))).not.toThrow();
});

test("a missing Dockerfile is named", () => {
  expect(() => readDockerfile([])).toThrow("There is no Dockerfile");
});

test.each([
  ["RUN --mount=type=cache,target=/c true", true],
  ["COPY --from=a --chmod=755 a b", true],
  ["RUN <<EOF\nEOF", true],
  ["FROM --platform=$BUILDPLATFORM a", true],
  ["FROM --platform=linux/amd64 a", false],
  ["COPY --from=a --chown=1 a b", false],
  ["RUN npm ci --omit=dev", false],
])("whether %j needs BuildKit: %s", (line, needed) => {
  expect(needsBuildKit(first(line))).toBe(needed);
});

test("base images are found wherever a Dockerfile can name one", () => {
  const dockerfile = read(`
    ARG HOST=registry.invalid TAG="1" UNSET
    ARG BASE=$HOST/base
    FROM --platform=$BUILDPLATFORM \${BASE}:$TAG AS Build
    ARG TAG=3
    FROM --platform=linux/arm64 \${UNSET:-other}\${TAG:+:new}
    FROM build
    FROM scratch
    FROM ../../containers/json
    COPY --from=build / /
    COPY --from=0 / /
    COPY --chown=1 --from=tools@sha256:ab /a /a
    RUN --mount=type=bind,from=mounted,target=/m echo --from=word`);
  expect(baseImagesOf(dockerfile, { TAG: "2" })).toEqual([
    { name: "registry.invalid/base:2" },
    { name: "other:new", platform: "linux/arm64" },
    { name: "tools@sha256:ab" },
    { name: "mounted" },
  ]);
});
