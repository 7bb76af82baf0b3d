/** Gathers the values of a flag that may be repeated. */
export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
