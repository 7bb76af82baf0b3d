import {
  type AnswerKey,
  type CaseRecord,
  type Dataset,
  hashJson,
  type Random,
  randomStream,
  type ToolCase,
  type Transcript,
} from "@tallyproof/core";

/** The share of answers that are wrong, so that failing paths are timed too. */
const WRONG = 0.25;

const FRAMES = [
  (fact: string) => `${fact}.`,
  (fact: string) => `From what you told me earlier, it is ${fact}.`,
  (fact: string) => `That would be **${fact}**. Let me know if it has changed!`,
  (fact: string) => `I went back through our conversations, and the answer is ${fact}.`,
];

function sentenceFor(key: AnswerKey, random: Random): string {
  const items = key.items?.map(({ value }) => value) ?? [key.expected];
  const fact = items.join(", ");
  if (random.chance(WRONG)) return random.pick(FRAMES)(key.decoys?.[0] ?? "something else");
  if (key.kind === "decline") return "You haven't told me that, so I can't say.";
  if (key.kind === "acknowledge") return "Done, I have updated my notes.";
  if (key.kind === "reversal") return `You used to enjoy ${fact}, but you have given it up.`;
  if (key.kind === "persistence") return `You still enjoy ${fact} as much as ever.`;
  return random.pick(FRAMES)(fact);
}

function playTools(toolCase: ToolCase, random: Random): Omit<CaseRecord, "caseId" | "latencyMs"> {
  const { expectedCalls, remembered, resultUsage } = toolCase;
  const calls = expectedCalls.map(({ name, requiredArgs }) => {
    const args = Object.entries(requiredArgs).map(([argument, [value = ""]]) => {
      return [argument, argument === "queries" ? [`${value} latest news`] : value] as const;
    });
    return { name, args: Object.fromEntries(args) };
  });
  let text = "All set. Is there anything else I can help with?";
  if (remembered) text = sentenceFor(remembered, random);
  if (resultUsage) text = `According to the latest report, the figure is ${resultUsage.needle}.`;
  return { response: { text, reportedCalls: calls }, observedCalls: calls };
}

/** The transcript of a good but fallible harness that answers in sentences, with no bare value. */
export function proseTranscript(dataset: Dataset): Transcript {
  const { seed, size, generatorVersion } = dataset;
  const random = randomStream(seed, "prose");
  const cases = [
    ...dataset.toolCases.map((toolCase) => ({
      caseId: toolCase.id,
      ...playTools(toolCase, random),
    })),
    ...dataset.memoryCases.map(({ id, key }) => ({
      caseId: id,
      response: { text: sentenceFor(key, random) },
      observedCalls: [],
    })),
  ];
  return {
    format: "tallyproof/transcript",
    formatVersion: 1,
    seed,
    size,
    generatorVersion,
    datasetHash: hashJson(dataset),
    cases: cases.map((record, index) => ({ ...record, latencyMs: 500 + index })),
  };
}
