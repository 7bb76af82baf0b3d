import { generateDataset, publicPack } from "@tallyproof/dataset-generator";
import { expect, test } from "vitest";
import { checkPack } from "./check-pack.js";
import { keyProblems } from "./keys.js";

test("the public pack is sound, and quoting its evidence earns little", () => {
  const { problems, ease, comparisons } = checkPack(publicPack(), { seeds: 2 });
  expect(problems).toEqual([]);
  expect(ease.quoting).toBeLessThan(0.3);
  expect(comparisons).toMatchObject([
    { overlap: { phrases: 1, values: 1 }, change: { quoting: 0 } },
  ]);
});

test("notices questions that repeat their evidence, and a second time beside an event", () => {
  const pack = publicPack();
  for (const { attributes, events } of pack.subjects) {
    for (const each of attributes) {
      each.questions = each.both.map(
        ([text]: string[]) => `<Who>? ${text.replace(/<.*?>|\b(s?he|hers?|hi[ms])\b/gi, "")}`,
      );
    }
    events[0].told = [["<He> did it <when>, as planned the day before yesterday.", "Good."]];
  }
  const { problems, comparisons } = checkPack(pack, { seeds: 1 });
  expect(problems.join()).toMatch(/temporal-reasoning: .* does not follow/);
  expect(comparisons[0]?.change.sharedWords).toBeGreaterThan(0.2);
});

test("no key of a kind that is worked out again passes when it is wrong", () => {
  const dataset = generateDataset({ seed: "1", size: "medium", generatorVersion: 3 });
  const wrong = { value: "Nowhere", money: "$99,999", date: "1999-01-01", duration: "0 days" };
  const memoryCases = dataset.memoryCases.flatMap((each) => {
    const expected = wrong[each.key.kind as keyof typeof wrong];
    return expected ? { ...each, key: { ...each.key, expected } } : [];
  });
  expect([...keyProblems({ ...dataset, memoryCases }, publicPack())]).toHaveLength(
    memoryCases.length,
  );
});
