import { expect, test } from "vitest";
import { filesOf } from "../conformance/kit.js";
import { layOut } from "./layout.js";

const context = filesOf({ "a.js": "", "b c.txt": "", "repo/x": "", "repo/sub/y": "" });
const layoutOf = (dockerfile: string) => layOut(Buffer.from(dockerfile), context);

test.each([
  ["COPY repo /app", ["app/x", "app/sub/y"]],
  ["WORKDIR /a\nWORKDIR b\nCOPY --chown=1:1 ./repo/ .", ["a/b/x", "a/b/sub/y"]],
  ["COPY a.js /bin/renamed", ["bin/renamed"]],
  ["ADD *.js repo/x /to/", ["to/a.js", "to/x"]],
  ['WORKDIR /w\nCOPY ["b c.txt", "."]', ["w/b c.txt"]],
  ["COPY a.js ../../../up/", ["up/a.js"]],
  ["COPY a.js /first/\nFROM y\nCOPY --from=0 a.js /second/", []],
])("%j places %j", (lines, paths) => {
  expect(layoutOf(`FROM x\n${lines}`).files.map(({ path }) => path)).toEqual(paths);
});

test("keeps the variables that do not depend on the base image", () => {
  const { env } = layoutOf('FROM x\nENV A=1 B="two words" C=$HOME/c PATH=/opt\nENV D a=b c');
  expect(env).toEqual({ A: "1", B: "two words", D: "a=b c" });
});
