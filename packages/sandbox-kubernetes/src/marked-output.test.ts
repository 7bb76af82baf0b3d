import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSigns } from "./marked-output.js";

test("output and signs come apart, wherever the chunks break", async () => {
  const output = fc.string({ unit: fc.constantFrom("\x02", "m", "a", "0") });
  await fc.assert(
    fc.asyncProperty(output, output, fc.integer({ min: 1, max: 12 }), async (a, b, size) => {
      const chunks = `\x02markrun${a}\x02markdsk${b}`.match(new RegExp(`.{1,${size}}`, "g")) ?? [];
      const signs: string[] = [];
      const source = Readable.from(chunks.map((chunk) => Buffer.from(chunk)));
      expect(await text(splitSigns(source, "\x02mark", (sign) => signs.push(sign)))).toBe(a + b);
      expect(signs).toEqual(["run", "dsk"]);
    }),
  );
});
