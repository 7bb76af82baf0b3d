import { isRecord } from "@tallyproof/core/internal";

/**
 * Names the first place where two JSON values differ, if any. Numbers may differ by `tolerance`,
 * which is relative above 1.
 */
export function difference(
  actual: unknown,
  expected: unknown,
  tolerance = 0,
  path = "result",
): string | undefined {
  if (actual === expected) return undefined;
  if (typeof actual === "number" && typeof expected === "number") {
    const allowed = tolerance * Math.max(1, Math.abs(expected));
    if (Math.abs(actual - expected) <= allowed) return undefined;
  }
  const [got, wanted] = [membersOf(actual), membersOf(expected)];
  if (!got || !wanted || Array.isArray(actual) !== Array.isArray(expected)) {
    return `${path} is ${JSON.stringify(actual)}, expected ${JSON.stringify(expected)}`;
  }
  for (const key of new Set([...wanted.keys(), ...got.keys()])) {
    const found = difference(got.get(key), wanted.get(key), tolerance, `${path}.${key}`);
    if (found !== undefined) return found;
  }
  return undefined;
}

function membersOf(value: unknown): Map<string, unknown> | undefined {
  return Array.isArray(value) || isRecord(value) ? new Map(Object.entries(value)) : undefined;
}
