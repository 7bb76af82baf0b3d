import { canonicalJson, type JsonObject } from "@tallyproof/core";

/** Plain data as a stage's terms, without its absent fields. */
export function asTerms(terms: object): JsonObject {
  return JSON.parse(canonicalJson(terms)) as JsonObject;
}
