import type { Match } from "../text/bm25.ts";
import { withoutPleasantries } from "../text/sentences.ts";
import { names, terms, words } from "../text/words.ts";
import type { Memory, Statement } from "./memory.ts";

// Words about the asking, which say nothing of what is asked.
const ASKING =
  /\b(remind|remember|recall|tell|told|mention(ed)?|forgot(ten)?|know|ask(ed)?|say|said|chats?|conversations?|memory|mind)\b/gi;
const SELF = /^(I|my|mine)$/i;
/** A statement that scores this share of the best one is about the same thing. */
const SAME_TOPIC = 0.8;

/** The statements that best answer a question, oldest first. None means that it was never said. */
export function findEvidence(question: string, memory: Memory): Statement[] {
  const people = names(question);
  const nameTerms = terms(people.join(" "));
  // A request to do something shares the odd word with memory by chance.
  const leastTerms = /\b(which|what|where|when|who|how)\b/i.test(question) ? 1 : 2;
  const matches = memory
    .search(withoutPleasantries(question).replace(ASKING, ""))
    .filter(({ matched }) => matched.length >= leastTerms)
    .filter((match) => (people.length > 0 ? isAbout(people, match) : isAboutUser(match)))
    .map(({ item, matched }) => ({
      item,
      // Length is left out here, or a wordy correction would lose to the terse fact it corrects.
      weight: matched
        .filter((term) => !nameTerms.includes(term))
        .reduce((total, term) => total + memory.rarity(term), 0),
    }))
    .filter(({ weight }) => weight > 0);

  const best = Math.max(...matches.map(({ weight }) => weight));
  return matches
    .filter(({ weight }) => weight >= best * SAME_TOPIC)
    .map(({ item }) => item)
    .sort((a, b) => a.time - b.time);
}

function isAbout(people: readonly string[], { item }: Match<Statement>): boolean {
  const said = [...words(item.text), ...item.people];
  return people.every((name) => said.includes(name));
}

/** "I heard that Ada drives a van" is about Ada, who is the last one named before the topic. */
function isAboutUser({ item, matched }: Match<Statement>): boolean {
  const said = words(item.text);
  const others = names(item.text);
  const topicAt = said.findIndex((word) => terms(word).some((term) => matched.includes(term)));
  const people = said.slice(0, topicAt).filter((word) => SELF.test(word) || others.includes(word));
  return said.some((word) => SELF.test(word)) && SELF.test(people.at(-1) ?? "I");
}
