import { canonicalJson, type Json } from "@tallyproof/core";

const MAX_QUOTED = 60;

/** A harness's value as JSON, cut short, so that it cannot swell a report. */
export function quote(value: Json): string {
  const json = canonicalJson(value);
  if (json.length <= MAX_QUOTED) return json;
  return `${json.slice(0, MAX_QUOTED).replace(/[\ud800-\udbff]$/, "")}…`;
}
