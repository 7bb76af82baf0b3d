import { expect, test } from "vitest";
import {
  packFormat,
  packGuide,
  packHash,
  type PackMessage,
  publicPack,
  writePack,
} from "../index.js";
import { packProblems } from "./lint.js";

function edited(edit: (attribute, pack) => void) {
  const pack = publicPack();
  edit(pack.subjects[0]?.attributes[0], pack);
  return pack;
}

test.each([
  ["<He> bought <value>.", "needs <decoy>"],
  ["<He> bought <value>{, not <decoy>|}.", "needs <decoy>, whichever choices"],
  ["It is <value>, not <decoy>.", "needs <he>/<him>/<his>"],
  ["<He> told <who> of <value>, not <decoy>.", "may not have <who>"],
  ["<He> sold her <decoy> for <value>.", "may not spell out"],
  ["<He> {bought <value>, not <decoy>.", 'has a "{" too many'],
])("refuses the change %j", (text, message) => {
  const pack = edited((attribute) => (attribute.changed[0][0] = text));
  expect(() => packFormat.validate(pack)).toThrow(
    "subjects[0].attributes[0].changed[0][0] is wrong",
  );
  expect(() => packFormat.validate(pack)).toThrow(message);
});

test("a reply may not repeat the true value", () => {
  const pack = edited((attribute) => (attribute.changed[0][1] = "So it is <value> now."));
  expect(() => packFormat.validate(pack)).toThrow("may not have <value>");
});

test("a pack's hash does not depend on its file's layout", () => {
  const file = `\uFEFF${JSON.stringify(publicPack(), null, "\t").replaceAll("\n", "\r\n")}`;
  expect(packHash(packFormat.parse(file))).toBe(packHash());
});

test("finds what the schema cannot", () => {
  expect(packProblems(publicPack())).toEqual([]);
  const pack = edited((attribute, { people }) => {
    attribute.questions.push("Is <who> still in the Volvo?");
    attribute.values.push("Mazda Sport", "Oscar");
    people.men.push("Alice");
  });
  expect(packProblems(pack)).toEqual([
    'people: "Alice" occurs twice.',
    'Getting about, attributes[0]: a template gives away the value "Volvo".',
    'Getting about, attributes[0]: the value "Mazda" is part of "Mazda Sport".',
    'Getting about, attributes[0]: the value "Oscar" is a person\'s name.',
  ]);
});

test("the guide gives each field's least count and slots", () => {
  expect(packGuide()).toMatch(/- both \(2\+ exchanges\) .* Needs: <herValue>, <hisValue>\./);
});

/** Plays a model that knows the public pack by heart. */
function recite(messages: readonly PackMessage[]): string {
  const pack = publicPack();
  const request = messages[1]?.content ?? "";
  const [, part = "", number] = /now: (\w+) ?(\d*)/.exec(request) ?? [];
  const families = Object.entries(pack.requests).filter(([name]) =>
    request.includes(`\n- ${name} (`),
  );
  const value =
    { subject: pack.subjects[Number(number) - 1], requests: Object.fromEntries(families) }[part] ??
    pack[part];
  return `<think>{so}</think>Here:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
}

test("a model mends a faulty part, and a second call resumes where the first broke off", async () => {
  const chats: (readonly PackMessage[])[] = [];
  let draft = {};
  const options = { name: "practice", subjects: 4, onPart: (done: object) => void (draft = done) };
  async function ask(messages: readonly PackMessage[]) {
    if (chats.push(messages) === 5) throw new Error("The line dropped.");
    return chats.length === 1 ? '{"women": []}' : recite(messages);
  }
  await expect(writePack({ ...options, ask })).rejects.toThrow("The line dropped.");
  expect(chats[1]?.at(-1)?.content).toMatch(/Mend these faults.*\nwomen Too small/);
  expect(Object.keys(draft)).toEqual(["people", "time", "records"]);

  expect(await writePack({ ...options, ask, draft })).toEqual(publicPack());
  expect(chats[5]?.[1]?.content).toContain("now: injections");
});

test("gives up on a model that keeps failing", async () => {
  const written = writePack({ name: "n", attempts: 2, ask: async () => "I'd rather not." });
  await expect(written).rejects.toThrow('failed 2 times at "people"');
});
