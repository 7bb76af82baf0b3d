import type {
  AnswerKey,
  ConversationPair,
  Dataset,
  MemoryCase,
  ToolCall,
  ToolCase,
} from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import { mockToolResult } from "@tallyproof/dataset-generator";
import { gradeMemoryCase, gradeToolCase } from "@tallyproof/grader";
import { followsFromEvidence } from "./rederive.js";

/** All that one user's memory holds once a wave is seeded. */
interface Memory {
  readonly pairs: ReadonlyMap<string, ConversationPair>;
  /** In lower case. */
  readonly text: string;
}

type MemoryAt = (userId: string, wave: number) => Memory;

const textOf = (pairs: readonly ConversationPair[]): string =>
  pairs.map(({ prompt, response }) => `${prompt} ${response}`.toLowerCase()).join("\n");

function memoriesOf({ haystack }: Dataset): MemoryAt {
  const built = new Map<string, Memory>();
  return (userId, wave) => {
    const pairs = haystack
      .filter((batch) => batch.userId === userId && batch.wave <= wave)
      .flatMap((batch) => batch.pairs);
    const name = `${userId} ${wave}`;
    const memory = built.get(name) ?? {
      pairs: new Map(pairs.map((pair) => [pair.id, pair])),
      text: textOf(pairs),
    };
    built.set(name, memory);
    return memory;
  };
}

/** Checks a key as the grader reads it. */
function* keyProblems(question: string, key: AnswerKey, memory: Memory): Generator<string> {
  const score = (text: string): number => gradeMemoryCase({ question, key }, { text }).score;
  if (score(key.expected) !== 1) yield `its own key, "${key.expected}", does not score 1`;
  if (key.kind !== "acknowledge" && score(question) > 0) yield "echoing the question earns credit";

  const { decoys = [], foreign = [], knownValues = [], bait } = key;
  for (const wrong of [...decoys, ...foreign, ...(bait ? [bait] : [])]) {
    // The grader ignores a decoy that collides with the key or question, so this finds those too.
    if (score(`${key.expected}\n\n${wrong}`) > 0) yield `surfacing "${wrong}" goes unpunished`;
  }
  for (const value of [...decoys, ...knownValues]) {
    if (!memory.text.includes(value.toLowerCase())) yield `"${value}" has not been seeded`;
  }
}

function* memoryProblems(asked: MemoryCase, dataset: Dataset, memory: Memory): Generator<string> {
  const evidence = asked.evidence
    .flatMap((id) => memory.pairs.get(id) ?? [])
    .sort((a, b) => compareText(a.timestamp, b.timestamp));
  const writes = dataset.memoryCases.filter(
    ({ id, userId, wave }) =>
      wave < asked.wave && userId === asked.userId && asked.evidence.includes(id),
  );
  if (evidence.length + writes.length < asked.evidence.length)
    yield "evidence is not seeded in time";

  const text = textOf(evidence) + writes.map(({ question }) => question.toLowerCase()).join("\n");
  if (!followsFromEvidence(asked, { evidence, text, memory: [...memory.pairs.values()] })) {
    yield `"${asked.key.expected}" does not follow from the evidence`;
  }
  yield* keyProblems(asked.question, asked.key, memory);
}

/** Plays the expected calls, learning only from the request, its evidence and served results. */
function* toolProblems(asked: ToolCase, dataset: Dataset, memory: Memory): Generator<string> {
  const { id, prompt, evidence = [], remembered, resultUsage } = asked;
  const pairs = evidence.flatMap((pairId) => memory.pairs.get(pairId) ?? []);
  if (pairs.length < evidence.length) yield "evidence is not seeded in time";

  let learnt = `${prompt.toLowerCase()}\n${textOf(pairs)}`;
  const calls: ToolCall[] = [];
  for (const { name, requiredArgs } of asked.expectedCalls) {
    const args = Object.entries(requiredArgs).map(([key, [value = ""]]) => [key, value] as const);
    for (const [, value] of args) {
      if (!learnt.includes(value.toLowerCase())) yield `nothing gives the argument "${value}"`;
    }
    const call = { name, args: Object.fromEntries(args) };
    learnt += mockToolResult(dataset, id, call, calls).result.toLowerCase();
    calls.push(call);
  }

  const answer = resultUsage?.needle ?? remembered?.expected ?? "";
  if (!learnt.includes(answer.toLowerCase())) yield `nothing gives the answer "${answer}"`;
  if (resultUsage && prompt.includes(answer)) yield "the request gives away the figure";
  const options = { tools: dataset.tools, observedCalls: calls };
  const verdict = gradeToolCase(asked, { text: `Here you are. ${answer}` }, options);
  if (verdict.score !== 1) yield `the expected calls score ${verdict.score}`;
  if (remembered) yield* keyProblems(prompt, remembered, memory);
}

/** Whatever makes a generated dataset unfair or unanswerable. There should be nothing. */
export function problemsOf(dataset: Dataset): string[] {
  const { haystack, toolCases, memoryCases } = dataset;
  const memoryAt = memoriesOf(dataset);
  const labelled = (family: string, text: string, problems: Iterable<string>): string[] =>
    [...problems].map((problem) => `${family}, "${text}": ${problem}`);
  const ids = [...haystack.flatMap(({ pairs }) => pairs), ...toolCases, ...memoryCases].map(
    ({ id }) => id,
  );

  const twins = memoryCases.flatMap(({ twinGroup, question }) =>
    twinGroup ? [twinGroup + question] : [],
  );

  return [
    ...(new Set(twins).size < twins.length ? ["two twins are worded alike"] : []),
    ...(new Set(ids).size < ids.length ? ["an id is used twice"] : []),
    ...toolCases.flatMap((each) =>
      labelled(each.family, each.prompt, toolProblems(each, dataset, memoryAt(each.userId, 0))),
    ),
    ...memoryCases.flatMap((each) => {
      const problems = memoryProblems(each, dataset, memoryAt(each.userId, each.wave));
      return labelled(each.family, each.question, problems);
    }),
  ];
}
