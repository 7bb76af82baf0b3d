import type { Tool } from "../protocol.ts";
import { Bm25, type Match } from "../text/bm25.ts";
import { terms } from "../text/words.ts";

/** Everyday words, by the word that a tool's name would use. */
const SYNONYMS: Readonly<Record<string, RegExp>> = {
  create: /\b(make|draw|paint|generate|add|new|set up|book|put|save|store)\b/i,
  set: /\b(switch|change|use|make|turn)\b/i,
  search: /\b(find|look|check)\b/i,
  list: /\b(what|which) \w+s\b|\bshow\b/i,
  read: /\b(open|summari[sz]e)\b/i,
  edit: /\b(retouch|change|alter)\b/i,
  execute: /\b(start|launch|run|kick off)\b/i,
  save: /\b(note|store|remember)\b/i,
  update: /\b(correct|change)\b/i,
  delete: /\b(erase|remove|forget)\b/i,
  send: /\b(write|e?mail)\b/i,
  image: /\b(picture|photo|illustration|sketch)\b|\bdraw\b|\.(png|jpg)\b/i,
  web: /\b(online|the internet|news|look up|search for)\b/i,
  link: /https?:|\b(page|result)\b/i,
  gmail: /\be?mail\b|@/i,
  calendar: /\bdiary\b/i,
  color: /\bcolour\b/i,
  font: /\btypeface\b/i,
  code: /\b(script|compute|calculate)\b/i,
  feedback: /\b(bug|suggestion)\b/i,
};

const NAME_WEIGHT = 3;
/** The words in tools' names that say what is done, and not to what. */
const VERBS = terms(
  "create set search list read edit execute run get save update delete send apply",
);

/** Ranks the catalogue's names and descriptions against a request, and picks a tool if one fits. */
export function chooseTool(request: string, catalogue: readonly Tool[]): Tool | undefined {
  const index = new Bm25<Tool>();
  for (const tool of catalogue) {
    index.add(tool, terms(`${tool.name} `.repeat(NAME_WEIGHT) + tool.description));
  }
  const implied = Object.keys(SYNONYMS).filter((word) => SYNONYMS[word]?.test(request));
  return index.search(terms([request, ...implied].join(" "))).find(fits)?.item;
}

/** Most requests share a word with some tool. It takes two, and one must be the tool's object. */
function fits({ item, matched }: Match<Tool>): boolean {
  const objects = terms(item.name).filter((term) => !VERBS.includes(term));
  return matched.length >= 2 && objects.some((term) => matched.includes(term));
}
