import type { Tool } from "../protocol.ts";
import { Bm25 } from "../text/bm25.ts";
import { terms } from "../text/words.ts";

/** Everyday words, by the word that a tool's name would use. */
const SYNONYMS: Readonly<Record<string, RegExp>> = {
  create: /\b(make|draw|paint|generate|illustrate|add|new|set up|book|put|save|store)\b/i,
  set: /\b(switch|change|swap|use|make|turn|enable|disable)\b/i,
  search: /\b(find|look|check|when|is there)\b/i,
  list: /\b(what|which) (\w+ )?\w+s\b|\b(show|see)\b/i,
  read: /\b(open|skim|follow|summari[sz]e)\b|https?:/i,
  edit: /\b(retouch|change|alter)\b|\.(png|jpg)\b/i,
  execute: /\b(start|launch|run|kick off)\b/i,
  save: /\b(note down|store|remember)\b/i,
  update: /\b(correct|change|amend|wrong)\b/i,
  delete: /\b(erase|remove|forget|private)\b/i,
  send: /\b(write|e?mail)\b/i,
  image:
    /\b(picture|photo|illustrat\w+|sketch|artwork|draw\w*|paint\w*|scene|watercolour|woodcut)\b|\.(png|jpg)\b/i,
  artifacts: /\b(interactive|widget|web app|click\w*|browser)\b/i,
  web: /\b(online|the internet|(web)?site|news|headlines|latest|public|this week|look (it )?up|search(?! your))\b/i,
  link: /https?:|\b(page|result)\b/i,
  gmail: /\b(e?mail|message)\b|@/i,
  calendar: /\b(diary|schedule|pencil|block out|(next|this) [A-Z]\w+day)\b/i,
  color: /\b(colour|highlights?)\b/i,
  theme: /\b(skin|dress)\b|app's \w+ look/i,
  font: /\b(typeface|letter(ed|ing)|easier to read)\b/i,
  effort: /\b(low|medium|high)\b.*\b(low|medium|high)\b|\bhow hard you think\b/i,
  "agent job": /\b(helpers?|workers?|background)\b/i,
  "agent workflow": /\b(several|crew|team of|parallel)\b/i,
  automation: /\b((every|each) (\w+day|morning|evening)|daily|weekly|recurring|repeating)\b/i,
  tools: /\b(add-on|plug\w*|integration)\b/i,
  memory: /[0-9a-f]{8}-|\b(remember|take it down)\b/i,
  code: /\b(script|program|compute|calculate)\b|\d{4}.*\d{4}/i,
  capabilities: /\bfeatures\b|\bapp can do\b/i,
  feedback: /\b(bug|suggestion|developers|makers|whoever builds)\b/i,
};

const NAME_WEIGHT = 3;
/** The words in tools' names that say what is done, and not to what. */
const VERBS = terms(
  "create set search list read edit execute run get save update delete send apply file",
);

/**
 * The tools that fit a request, best first, by their names and descriptions. A tool fits if the
 * request names its object, and shares at least `leastTerms` terms with it.
 */
export function rankTools(request: string, catalogue: readonly Tool[], leastTerms: number): Tool[] {
  const index = new Bm25<Tool>();
  for (const tool of catalogue) {
    index.add(tool, terms(`${tool.name} `.repeat(NAME_WEIGHT) + tool.description));
  }
  const implied = Object.keys(SYNONYMS).filter((word) => SYNONYMS[word]?.test(request));
  return index
    .search(terms([request, ...implied].join(" ")))
    .filter(({ item, matched }) => matched.length >= leastTerms && namesObject(item, matched))
    .map(({ item }) => item);
}

function namesObject(tool: Tool, matched: readonly string[]): boolean {
  return terms(tool.name).some((term) => matched.includes(term) && !VERBS.includes(term));
}
