import { expect, test } from "vitest";
import {
  type EnglishChanges,
  englishV1,
  englishV2,
  extendEnglish,
  gradeMemoryCase,
  memoryRulesV2,
  readText,
} from "./index.js";

const fork = (changes: Omit<EnglishChanges, "id">) =>
  extendEnglish(englishV2, { id: "mine@1", ...changes });

function reasons(
  changes: Omit<EnglishChanges, "id">,
  kind: string,
  expected: string,
  text: string,
) {
  return [englishV2, fork(changes)].map((english) => {
    const memoryCase = { question: "Where do I live?", key: { kind, expected, decoys: ["truck"] } };
    return gradeMemoryCase(memoryCase, { text }, { rules: { ...memoryRulesV2(), english } }).reason;
  });
}

const SCOTS = { cues: { scope: { not: ["dinnae"] } } };
const QUOTES = {
  id: "quotes@1",
  find: (text: string) => [
    { start: text.indexOf("«"), end: text.indexOf("»"), stance: "aside" as const },
  ],
};

test.each<[Omit<EnglishChanges, "id">, string, string, string, string[]]>([
  [SCOTS, "value", "Ghent", "You dinnae live in Ghent.", ["match", "negated"]],
  [SCOTS, "decline", "", "I dinnae know.", ["no-match", "match"]],
  [
    { cues: { scope: { none: ["originally"] } } },
    "value",
    "Ghent",
    "You originally lived in Ghent",
    ["superseded", "match"],
  ],
  [
    { cues: { direction: { increase: ["went through the roof"] } } },
    "direction",
    "increase",
    "It goes through the roof.",
    ["no-match", "match"],
  ],
  [{ spellings: { Ghent: ["Gent"] } }, "value", "Ghent", "Gent", ["no-match", "match"]],
  [{ spellings: { lorry: ["truck"] } }, "value", "Ghent", "Ghent, in a lorry", ["match", "decoy"]],
  [{ fillers: ["innit"] }, "value", "Ghent", "Ghent. Innit.", ["hedged", "match"]],
  [{ passes: [QUOTES] }, "value", "Ghent", "It says «Ghent» there", ["match", "aside"]],
  [
    { without: ["attribution"] },
    "value",
    "Ghent",
    "Your sister lives in Ghent.",
    ["attributed", "match"],
  ],
])(
  "a fork with %j changes a %s verdict, and its base stays as it was",
  (changes, kind, expected, text, both) => {
    expect(reasons(changes, kind, expected, text)).toEqual(both);
  },
);

test("a fork of a fork keeps both, and says so in its parameters", () => {
  const english = extendEnglish(extendEnglish(englishV1, { id: "a@1", ...SCOTS }), {
    id: "b@1",
    cues: { scope: { not: ["nae"] } },
  });
  const stances = readText("Dinnae Ghent. Nae Ghent.", { english })
    .find("Ghent")
    .map(({ stance }) => stance);
  expect(stances).toEqual(["negated", "negated"]);
  expect(JSON.stringify(english.params)).toContain("dinnae");
});

test.each<[object, string]>([
  [{ cues: { scopes: {} } }, "Name one of: scope, question"],
  [{ cues: { scope: { negation: ["nae"] } } }, "Name one of: not, instead"],
  [{ cues: { scope: { not: "nae" } } }, "cues.scope.not"],
  [{ without: ["irony"] }, "Name one of: cues, attribution"],
  [{ fillers: ["two words"] }, "expected one word"],
])("refuses %j", (changes, message) => {
  expect(() => fork(changes)).toThrow(message);
});
