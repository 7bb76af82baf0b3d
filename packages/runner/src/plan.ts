import { type Dataset, randomStream, type SeedBatch } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";

/** All that the runner needs of a case. It has no family and no key, so it cannot leak them. */
export interface Question {
  readonly caseId: string;
  readonly userId: string;
  readonly text: string;
  /** When it is asked, if the dataset says. */
  readonly askedAt?: string | undefined;
  /** Whether it rests on what was seeded. */
  readonly needsMemory: boolean;
}

/** Batches to seed in order, then questions that all end before the next wave. */
export interface Wave {
  readonly batches: readonly SeedBatch[];
  readonly questions: readonly Question[];
}

/** Lays out a run: each wave, and then its cases. */
export function planWaves(dataset: Dataset): Wave[] {
  const toolQuestions = dataset.toolCases.map((toolCase) => {
    const { id, userId, prompt, wave = 0, evidence, remembered } = toolCase;
    const needsMemory = remembered !== undefined || (evidence ?? []).length > 0;
    return { wave, caseId: id, userId, text: prompt, needsMemory };
  });
  const memoryQuestions = dataset.memoryCases.map(({ id, userId, question, askedAt, wave }) => {
    return { wave, caseId: id, userId, text: question, askedAt, needsMemory: true };
  });
  const questions = groupBy([...toolQuestions, ...memoryQuestions], ({ wave }) => wave);
  const batches = groupBy(dataset.haystack.filter(hasContent), ({ wave }) => wave);

  // Shuffled so that a case's place says nothing of its family, and by the seed so that a
  // deterministic harness scores the same each time.
  const random = randomStream(dataset.seed, "runner", "order");
  return [...new Set([...batches.keys(), ...questions.keys()])]
    .sort((a, b) => a - b)
    .map((wave) => ({
      batches: batches.get(wave) ?? [],
      questions: random.shuffle(questions.get(wave) ?? []),
    }));
}

function hasContent({ pairs, subjects, links }: SeedBatch): boolean {
  return pairs.length + subjects.length + links.length > 0;
}
