import { expect, test } from "vitest";
import { parseDockerfile } from "./dockerfile.js";

test("joins continued lines across comments and blank lines", () => {
  const text = "from x\r\n\r\nRUN a \\ \r\n  # why\r\n\r\n  && b\r\nCMD\tc \\";
  expect(parseDockerfile(text).instructions).toEqual([
    { keyword: "FROM", rest: "x" },
    { keyword: "RUN", rest: "a   && b" },
    { keyword: "CMD", rest: "c" },
  ]);
});

test("the escape directive counts only at the top", () => {
  const body = "RUN a\\\nRUN b`\nc";
  const restsOf = (text: string) => parseDockerfile(text).instructions.map(({ rest }) => rest);
  expect(restsOf(`# escape=\`\n${body}`)).toEqual(["a\\", "bc"]);
  expect(restsOf(`# note\n# escape=\`\n${body}`)).toEqual(["aRUN b`", ""]);
});

test.each([
  ["RUN <<EOF", ["# kept", "", "\tEOF", "a \\", "EOF"]],
  ["copy <<-'A' <<\"B\" /to/", ["\tA", "FROM x", "B"]],
  ["RUN python3 << END > out", ["END"]],
  ['RUN echo "a <<EOF" $((1 << 2)) <<<EOF', undefined],
  ["LABEL a=b <<EOF", undefined],
])("the heredocs of %s", (line, heredocs) => {
  const { instructions } = parseDockerfile([line, ...(heredocs ?? []), "EOF"].join("\n"));
  expect(instructions.map((found) => found.heredocs)).toEqual([heredocs, undefined]);
});
