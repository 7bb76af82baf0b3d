import assert from "node:assert/strict";
import { test } from "node:test";
import { Cache } from "./cache.mjs";

function survivorsAfterReading(key) {
  const cache = new Cache(2).set("a", 0).set("b", 0);
  cache.get(key);
  cache.set("c", 0);
  return ["a", "b", "c"].filter((name) => cache.get(name) === 0).join("");
}

test("a read keeps an entry", () => assert.equal(survivorsAfterReading("a"), "ac"));
test("a miss changes nothing", () => assert.equal(survivorsAfterReading("z"), "bc"));
