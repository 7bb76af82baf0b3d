// Has a reader answer cases of a pack with no sight of the keys, to see whether they are fair.
// Usage: node tools/dist/measure/blind-cases.js dump PACK DIR [CASES]
//        node tools/dist/measure/blind-cases.js call PACK CASE TOOL [ARGS_JSON] [again]
//        node tools/dist/measure/blind-cases.js grade PACK ANSWERS_JSON [CASES]
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { explainCases, scoreRun } from "@tallyproof/composite";
import { type Json, mean, type MemoryCase, type ToolCase } from "@tallyproof/core";
import { checkNumber, compareText } from "@tallyproof/core/internal";
import { generateDataset, mockToolResult, packFormat } from "@tallyproof/dataset-generator";
import { type Reply, simulateRun } from "@tallyproof/study";

const [verb, packFile = "", ...rest] = process.argv.slice(2);
const pack = packFormat.parse(readFileSync(packFile), packFile);
const dataset = generateDataset({ seed: "blind", size: "medium", pack });
// Ids are random, so the first cases by id are a fair sample.
const cases = [...dataset.toolCases, ...dataset.memoryCases].sort((a, b) =>
  compareText(a.id, b.id),
);
const nameOf = ({ id }: { id: string }): string => id.slice(0, 8);
const userOf = ({ userId }: { userId: string }): string => `user-${userId.slice(0, 4)}`;

function sample(count = "100"): (ToolCase | MemoryCase)[] {
  const chosen = cases.slice(0, checkNumber("CASES", Number(count), { min: 1, integer: true }));
  // A question that reads back an order needs that order.
  return cases.filter((each) =>
    chosen.some((one) => one === each || one.evidence?.includes(each.id)),
  );
}

function dump(folder = "", count?: string): void {
  const asked = sample(count);
  const waves = [...new Set(dataset.haystack.map(({ wave }) => wave))].map((wave) => {
    const seeded = dataset.haystack
      .filter((batch) => batch.wave === wave)
      .flatMap((batch) =>
        batch.pairs.map(({ sessionId, timestamp, prompt, response }, place) => {
          const isNew = batch.pairs[place - 1]?.sessionId !== sessionId;
          return `${isNew ? `\n[${userOf(batch)} ${timestamp}]\n` : ""}U: ${prompt}\nA: ${response}`;
        }),
      );
    const questions = asked
      .filter((each) => each.wave === wave)
      .map(
        (each) =>
          `CASE ${nameOf(each)} ${userOf(each)}: ${"prompt" in each ? each.prompt : each.question}`,
      );
    return [
      `# Wave ${wave}: conversations`,
      ...seeded,
      `\n# Wave ${wave}: cases\n`,
      ...questions,
      "",
    ].join("\n");
  });
  const tools = dataset.tools.map((tool) => JSON.stringify(tool));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "system.txt"), [dataset.systemPrompt, "", ...tools].join("\n"));
  writeFileSync(join(folder, "run.txt"), waves.join("\n"));
  console.log(`${asked.length} cases`);
}

function call(name?: string, tool = "", args = "{}", again?: string): void {
  const id = cases.find((each) => nameOf(each) === name)?.id ?? "";
  const made = { name: tool, args: JSON.parse(args) as Json };
  console.log(JSON.stringify(mockToolResult(dataset, id, made, again ? [made] : [])));
}

/** The answers are `{ CASE: { text, calls: [{ name, args }] } }`. A case with none scores 0. */
function grade(file = "", count?: string): void {
  const answers = JSON.parse(readFileSync(file, "utf8")) as Record<string, Reply | undefined>;
  const reply = (asked: { id: string }): Reply => answers[nameOf(asked)] ?? { text: "" };
  const start = () => ({ tool: reply, memory: reply });
  const transcript = simulateRun(dataset, {
    name: "reader",
    description: "A file of answers.",
    start,
  });
  const ids = sample(count).map(({ id }) => id);
  const graded = scoreRun(dataset, transcript).cases.filter(({ caseId }) => ids.includes(caseId));
  for (const missed of explainCases(
    dataset,
    transcript,
    graded.filter(({ score }) => score < 1),
  )) {
    console.log(JSON.stringify(missed));
  }
  console.log(
    JSON.stringify({ cases: graded.length, mean: mean(graded.map(({ score }) => score)) }),
  );
}

if (verb === "dump") dump(...rest);
else if (verb === "call") call(...rest);
else if (verb === "grade") grade(...rest);
else throw new Error("Pass dump, call or grade.");
