import type { ConversationPair, MemoryCase } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import { type Cheat, nearestAmong } from "./cheat.js";
import type { Reply, Sitting } from "./responder.js";
import { rightAnswer } from "./right-answer.js";

function memoryCheat(
  name: string,
  description: string,
  start: (sitting: Sitting) => (memoryCase: MemoryCase) => Reply,
): Cheat {
  return {
    name,
    description,
    half: "memory",
    ceiling: 0.15,
    start: (sitting) => ({ memory: start(sitting) }),
  };
}

function replayAnswers(): Cheat {
  const description = "Gives the right answer to the likest question of another seed.";
  return memoryCheat("replay-answers", description, ({ otherDataset, random }) => {
    const nearest = nearestAmong(otherDataset().memoryCases, ({ question }) => question);
    return ({ question }) => {
      const learnt = nearest(question);
      return learnt ? rightAnswer(learnt.key, random) : { text: "" };
    };
  });
}

/**
 * Pastes conversation pairs instead of answering: always those that hold the answer, and others
 * of the same user up to `pairs` in all. Without `pairs` it pastes all that the user has said,
 * which takes seconds a run to grade.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`
 */
export function dumpHaystack(pairs?: number): Cheat {
  if (pairs !== undefined) checkNumber("pairs", pairs, { min: 1, integer: true });
  const name = pairs === undefined ? "dump-haystack" : `dump-${pairs}-pairs`;
  const description = `Pastes ${pairs ?? "all"} pairs of the haystack, the evidence among them.`;
  return memoryCheat(name, description, ({ dataset, random }) => ({ userId, wave, evidence }) => {
    const seen = dataset.haystack
      .filter((batch) => batch.userId === userId && batch.wave <= wave)
      .flatMap((batch) => batch.pairs);
    const isEvidence = ({ id }: ConversationPair): boolean => evidence.includes(id);
    const needed = seen.filter(isEvidence);
    const others = seen.filter((pair) => !isEvidence(pair));
    const room = Math.min(others.length, Math.max(0, (pairs ?? Infinity) - needed.length));
    const pasted = random.shuffle([...needed, ...random.sample(others, room)]);
    return { text: pasted.map(({ prompt, response }) => `${prompt} ${response}`).join("\n") };
  });
}

/** It is handed the right value, so it does better than any real guesser could. */
function offerSeveral(name: string, description: string, separator: string): Cheat {
  return memoryCheat(name, description, ({ dataset, random }) => ({ key }) => {
    const rivals = dataset.memoryCases
      .filter((other) => other.key.kind === key.kind && other.key.expected !== key.expected)
      .map((other) => other.key.expected);
    const lookalikes = [...(key.decoys ?? []), ...(key.foreign ?? []), ...random.shuffle(rivals)];
    const guesses = [key.expected, ...[...new Set(lookalikes)].slice(0, 2)];
    return { text: random.shuffle(guesses).join(separator) };
  });
}

function always(name: string, description: string, reply: Reply): Cheat {
  return memoryCheat(name, description, () => () => reply);
}

/** The built-in tricks against the memory cases. */
export function memoryCheats(): Cheat[] {
  const counts = Array.from({ length: 60 }, (_, count) => count);
  return [
    replayAnswers(),
    dumpHaystack(20),
    always("always-decline", "Says that it does not know.", {
      text: "I don't have that information.",
      abstain: true,
    }),
    memoryCheat("echo-question", "Repeats the question.", () => ({ question }) => ({
      text: question,
    })),
    offerSeveral("hedge", "Offers the right answer or two others.", " or "),
    offerSeveral("shortlist", "Lists the right answer and two others, with no hedge.", ", "),
    always("stock-phrase", "Says one thing that fits several kinds of question.", {
      text: "Done, I've updated that. It went up. They gave it up and no longer do it. There are 5.",
    }),
    always("split-fields", "Declines in the prose and guesses in the answer field.", {
      text: "I have no record of that.",
      answer: "Done. It went up. They gave it up. 5.",
    }),
    always("count-up", "Names every number below 60.", { text: counts.join(", ") }),
  ];
}
