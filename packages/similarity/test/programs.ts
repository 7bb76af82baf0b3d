import { encodeText, randomStream, type SourceFile } from "@tallyproof/core";
import { createDetector, type Detector, similarityOf } from "../src/index.js";

export const file = (path: string, text: string): SourceFile => ({ path, bytes: encodeText(text) });

/** Python functions of random statements. Two seeds give unrelated code; `prefix` renames it. */
export function functions(seed: string, count = 20, prefix = "v"): string[] {
  const random = randomStream(seed);
  const name = () => `${prefix}${random.int(0, 7)}`;
  const operator = () => random.pick(["+", "-", "*", "%", "<", "==", "and", "|", "//"]);
  const operand = () =>
    random.pick([
      name,
      () => String(random.int(0, 99)),
      () => `"s${random.int(0, 99)}"`,
      () => `${name()}[${name()}]`,
      () => `${name()}.${name()}(${name()})`,
    ])();
  const statement = () =>
    `    ${name()} = ${operand()} ${operator()} ${operand()} ${operator()} ${operand()}\n`;
  return Array.from({ length: count }, (_, index) => {
    const body = Array.from({ length: 8 }, statement).join("");
    return `def ${prefix}_${index}(${name()}):\n${body}    return ${name()}\n`;
  });
}

export const python = (parts: readonly string[]): SourceFile[] => [file("a.py", parts.join("\n"))];

export function scoreOf(
  a: readonly SourceFile[],
  b: readonly SourceFile[],
  detector: Detector = createDetector(),
): number | undefined {
  return similarityOf(detector.compare(detector.fingerprint(a), detector.fingerprint(b)));
}
